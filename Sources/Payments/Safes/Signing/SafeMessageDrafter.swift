import Accounts
import Database
import Envelope
import Ethereum
import Failures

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
