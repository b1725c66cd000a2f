import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Review

/// A signature over a Safe transaction, by someone who is yet to be found among its owners.
struct ProposalSignature {
    let proposal: SafeProposal
    let signature: SafeSignature
}

/// Takes in owners' signatures.
struct SafeSignatureIntake: StoreClient {
    let store: Store

    init(_ store: Store) { self.store = store }

    /// Gives nil if the response answers no Safe transaction. One that does must be signed by whom it was asked of.
    func signature(in response: Response, forRequestStarting prefix: String) throws -> ProposalSignature? {
        let asked: [SafeProposal] = try SafeProposalTable(store).proposals(withRequestStarting: prefix)
        // Someone who was no owner when it was drafted has no request on record.
        for proposal in try asked.isEmpty ? SafeProposalTable(store).outstandingProposals() : asked {
            guard let signature = SafeSignature(response.signature.bytes, over: proposal.hash),
                Request.derivedID(from: signature.owner, signingHash: proposal.hash).description.hasPrefix(prefix)
            else { continue }
            return ProposalSignature(proposal: proposal, signature: signature)
        }
        guard let proposal = asked.first else { return nil }
        throw Failure(
            .wrongSignature,
            "the signature is not that owner's over the Safe transaction \(proposal.shortID): it is another key's, or "
                + "for another nonce or chain",
            next: "Sign that request again; nothing was stored")
    }

    /// The stored proposals with the signatures added. Nothing is stored yet.
    func proposals(taking signatures: [ProposalSignature], allowing allowed: Set<Finding.Code>) throws -> [SafeProposal]
    {
        try SafeProposalTable(store).proposals(withHashes: signatures.map(\.proposal.hash)).map { stored in
            var proposal: SafeProposal = stored
            for signed in signatures where signed.proposal.hash == stored.hash {
                try proposal.accept(signed.signature, allowing: allowed)
            }
            return proposal
        }
    }

    /// A transaction of a watched Safe that an owner has signed as a message, as for Safe's own app, holds its nonce
    /// like any other. So it joins the Safe's queue.
    func proposal(signedAs message: Message) throws -> SafeProposal? {
        guard case .typedData(let data) = message.request.payload, let transaction = SafeTransaction(data),
            let signature = message.signature.flatMap({ SafeSignature($0.bytes, over: transaction.hash) }),
            let safe = try SafeTable(store).safe(at: transaction.safe, on: transaction.chainID), let state = safe.state,
            (state.nonce ... .largestCount).contains(transaction.nonce)
        else { return nil }
        var proposal: SafeProposal =
            try SafeProposalTable(store).proposal(withHash: transaction.hash)
            ?? SafeProposal(
                transaction, id: message.request.id, claims: [Claims(memo: message.request.claims.memo)],
                owners: state.owners, threshold: state.threshold, firstBlock: safe.block)
        if proposal.isDiscarded { proposal.reinstate() }
        proposal.add(signature)
        return proposal
    }
}
