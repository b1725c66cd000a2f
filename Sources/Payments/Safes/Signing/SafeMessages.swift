import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures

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

/// Drafts an owner's part of a Safe's message.
package struct SafeMessageDrafter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    package func draft(_ payload: Payload, from safe: Safe, claims given: Claims, options: DraftOptions)
        throws -> Draft
    {
        let state: SafeState = try SafeReader(session).state(of: safe)
        guard state.fallbackHandler.flatMap(SafeContract.init(at:))?.role == .fallbackHandler else {
            throw Failure(
                .unsupported,
                "this Safe does not have Safe's own fallback handler, which is what checks a message's signature",
                next: "Sign the message with an owner's wallet, or set that handler first")
        }
        var claims: Claims = given
        claims.safeMessage = payload
        let wrapped: Payload = .typedData(
            try SafeDomain(safe: safe.address, chainID: safe.chainID).message(vouchingFor: payload.signingHash))
        let signed: [Address] = try SafeMessages(store).signatures(over: wrapped.signingHash, by: state.owners).map(
            \.owner)
        let owner: Address = try SafeOwners(store).choose(options.owner, among: state.owners, signed: signed)
        try SafeOwnerCheck(session).requireKeys([owner])
        let request = Request(
            from: owner, keyHint: try SafeOwners(store).keyHint(of: owner), payload: wrapped, claims: claims)
        return try MessageDrafter(store).draft([request], options: options)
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
        let stored: Message? = try MessageTable(store).messages(withIDStarting: request.id.description).first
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

    fileprivate func signatures(over hash: Hash, by owners: [Address]) throws -> [SafeSignature] {
        try owners.flatMap {
            try MessageTable(store).messages(withIDStarting: Request.derivedID(from: $0, signingHash: hash).description)
        }
        .filter { !$0.isDiscarded }.compactMap(\.signature).compactMap { SafeSignature($0.bytes, over: hash) }
    }
}
