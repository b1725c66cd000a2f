import Codecs
import Envelope
import Ethereum

/// Holds what is remembered of one signed or drafted request.
package struct PastRequest: Hashable, Sendable {
    package let from: Address
    package let chainID: UInt64?
    /// Only a transaction has a nonce.
    package let nonce: UInt64?
    package let signingHash: Hash
    /// A fee bump has the intent of the transaction that it replaces.
    package let intent: Hash
    package let isCancel: Bool
    package let transfers: [Transfer]
    package let reference: String?

    package init(
        from: Address, chainID: UInt64?, nonce: UInt64?, signingHash: Hash, intent: Hash, isCancel: Bool,
        transfers: [Transfer], reference: String?
    ) {
        self.from = from
        self.chainID = chainID
        self.nonce = nonce
        self.signingHash = signingHash
        self.intent = intent
        self.isCancel = isCancel
        self.transfers = transfers
        self.reference = reference
    }

    /// A request that names no signer, and so cannot be signed, gets the zero address and no nonce.
    package init(_ review: Review) {
        let request: Request = review.request
        let transaction: Transaction? = request.payload.transaction
        self.init(
            from: request.from ?? .zero, chainID: review.chainID, nonce: request.from == nil ? nil : transaction?.nonce,
            signingHash: request.signingHash, intent: review.intent,
            isCancel: review.isCancel, transfers: review.outflows.compactMap(\.transfer),
            reference: request.claims.reference)
    }

    var slot: Slot? { nonce.map { Slot(account: Slot.Account(address: from, chainID: chainID), nonce: $0) } }
}

/// Identifies one nonce of one account. Of all the transactions signed for it, only one can be mined.
struct Slot: Hashable {
    struct Account: Hashable {
        let address: Address
        let chainID: UInt64?
    }

    let account: Account
    let nonce: UInt64
}
