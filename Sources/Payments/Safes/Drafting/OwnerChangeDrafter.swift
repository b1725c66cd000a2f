import Accounts
import Envelope
import Ethereum
import Failures
import Review

/// Drafts a change of a Safe's owners or threshold.
package struct OwnerChangeDrafter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    package func draft(_ change: OwnerChange, of safe: Safe, claims: Claims, options given: DraftOptions) throws
        -> Draft
    {
        try store.exclusively {
            let standing = try SafeStanding(of: safe, by: session)
            try refuseSecondChange(in: standing, options: given)
            let calls: [Call] = try change.calls(to: safe.address, in: standing.state)
            try SafeOwnerCheck(session).requireKeys(change.added)
            if change.threshold == 1, !given.allowed.contains(.mayPayTwice) {
                for proposal in standing.loose + standing.proposals.filter(\.isDiscarded) {
                    try proposal.refuseWhileLoose()
                }
            }
            // The person has asked for this very danger. Each signer still makes its owner confirm it.
            var options: DraftOptions = given
            options.allowed.formUnion([.safeConfig, .controlChange])
            let orders: [Order] = calls.map { Order($0, claims: claims) }
            return try SafeDrafter(session, from: safe, options: options).draft(orders, in: standing)
        }
    }

    /// A change spells out the threshold and the order of the owners as they are today, so it would undo an earlier one.
    private func refuseSecondChange(in standing: SafeStanding, options: DraftOptions) throws {
        let queued: SafeProposal? = standing.proposals.first { proposal in
            proposal.isOpen && !proposal.isDiscarded && proposal.nonce != options.nonce
                && proposal.rows.contains { $0.call.to == standing.safe && !$0.call.data.isEmpty }
        }
        guard let queued else { return }
        throw Failure(
            .exists, "another change of this Safe waits, as \(queued.shortID), and this one could undo it",
            next:
                "Execute that first, or give it up with \(watcher: "discard \(queued.shortID)") and make both changes in one"
        )
    }
}
