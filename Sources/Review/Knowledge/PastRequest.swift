import Codecs
import Envelope
import Ethereum

/// Holds what is remembered of one signed or drafted request.
package struct PastRequest: Hashable, Sendable {
    package let from: Address
    package let chainID: ChainID?
    /// Only a transaction has a nonce.
    package let nonce: UInt64?
    package let signingHash: Hash
    /// A fee bump has the intent of the transaction that it replaces.
    package let intent: Hash
    package let isCancel: Bool
    package let transfers: [Transfer]
    package let reference: String?
    @Boxed package private(set) var safeUse: SafeUse?

    package init(
        from: Address, chainID: ChainID?, nonce: UInt64?, signingHash: Hash, intent: Hash, isCancel: Bool,
        transfers: [Transfer], reference: String?, safeUse: SafeUse? = nil
    ) {
        self.from = from
        self.chainID = chainID
        self.nonce = nonce
        self.signingHash = signingHash
        self.intent = intent
        self.isCancel = isCancel
        self.transfers = transfers
        self.reference = reference
        self.safeUse = safeUse
    }

    /// A request that names no signer, and so cannot be signed, gets the zero address and no nonce.
    package init(_ review: Review) {
        let request: Request = review.request
        self.init(
            from: request.from ?? .zero, chainID: review.chainID, nonce: request.from == nil ? nil : review.nonce,
            signingHash: request.signingHash, intent: review.intent,
            isCancel: review.isCancel, transfers: review.outflows.compactMap(\.transfer),
            reference: request.claims.reference, safeUse: review.safeReading?.use)
    }

    var nonceKey: NonceKey? { nonce.map { NonceKey($0, of: from, on: chainID) } }

    /// Of all that has this key, only one thing can pay. A Safe nonce that is only claimed does not count.
    package var paymentKey: NonceKey? {
        guard let safeUse, safeUse.evidence != .claim else { return nonceKey }
        return safeUse.nonceKey(on: chainID)
    }

    /// A rejection pays nothing, whatever it claims.
    package var references: [String] {
        guard safeUse?.isRejection != true else { return [] }
        return (reference.map { [$0] } ?? []) + (safeUse?.references ?? []).filter { $0 != reference }
    }
}
