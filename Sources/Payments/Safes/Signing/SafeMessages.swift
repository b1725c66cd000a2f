import Accounts
import Codecs
import Database
import Envelope
import Ethereum

/// A message that a Safe signs, by ERC-1271. Each owner's part is a `Message` of its own.
package struct SafeMessage {
    package let safe: Safe
    /// This is what the owners sign.
    package let hash: Hash
    package let owners: [Address]
    package let threshold: UInt64
    package let signatures: [SafeSignature]

    package var signedBy: [Address] { signatures.map(\.owner) }

    /// What the Safe accepts as its signature, once enough owners have signed.
    package var signature: Bytes? {
        signatures.count < threshold ? nil : SafeSignature.joined(Array(signatures.prefix(Int(clamping: threshold))))
    }
}

/// Puts the owners' parts of a Safe's message together.
package struct SafeMessages: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The same message for another owner, or nil if it is no Safe's.
    package func request(like message: Message, for named: Address?) throws -> Request? {
        guard let whole = try safeMessage(of: message) else { return nil }
        guard named != nil || message.signature != nil else { return message.request }
        let owner: Address = try SafeOwners(store).choose(named, among: whole.owners, signed: whole.signedBy)
        let request = Request(
            from: owner, keyHint: try SafeOwners(store).keyHint(of: owner), payload: message.request.payload,
            claims: message.request.claims)
        let stored: Message? = try MessageTable(store).message(withID: request.id)
        try MessageTable(store).save(Message(request: request, signature: stored?.signature))
        return request
    }

    /// The whole of which `message` is one owner's part, by the owners that were last read.
    package func safeMessage(of message: Message) throws -> SafeMessage? {
        guard message.request.claims.safeMessage != nil, case .typedData(let data) = message.request.payload,
            let address = data.verifyingContract, let chainID = data.chainID?.asChainID,
            let safe = try SafeTable(store).safe(at: address, on: chainID), let state = safe.state
        else { return nil }
        return SafeMessage(
            safe: safe, hash: data.signingHash, owners: state.owners, threshold: state.threshold,
            signatures: try signatures(over: data.signingHash, by: state.owners))
    }

    func signatures(over hash: Hash, by owners: [Address]) throws -> [SafeSignature] {
        try owners.compactMap {
            try MessageTable(store).message(withID: Request.derivedID(from: $0, signingHash: hash))
        }
        .filter { !$0.isDiscarded }.compactMap(\.signature).compactMap { SafeSignature($0.bytes, over: hash) }
    }
}
