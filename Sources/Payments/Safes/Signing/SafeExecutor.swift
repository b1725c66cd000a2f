import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node
import Review

/// Drafts the execution of a Safe transaction: an ordinary payment by whoever pays the gas.
package struct SafeExecutor: SessionClient {
    private static let ownGasTerms: String =
        "this transaction sets its own gas terms, so with too little gas it would fail and still use its nonce"

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The call for any wallet to send. Of a batch's transactions it takes the one whose turn it is.
    package func call(executing proposals: [SafeProposal]) throws -> Call {
        let proposal: SafeProposal = try next(of: proposals)
        let call: Call = try call(executing: proposal, sentBy: nil)
        try warn(of: proposal)
        if proposal.transaction.gasTerms != .none {
            observer.warn("Send it with a generous gas limit: \(Self.ownGasTerms).")
        }
        return call
    }

    package func draft(executing proposals: [SafeProposal], from account: Account, options: DraftOptions) throws
        -> Draft
    {
        try store.exclusively {
            let proposal: SafeProposal = try next(of: proposals)
            if let same = proposal.liveExecutions.first(where: { $0.sender == account.address }) {
                try same.requireTransaction()
                observer.warn("Its execution is drafted already, as \(same.shortID). Here is that request again.")
                return try Draft(again: same.latestRequests, in: store)
            }
            var claims: Claims = proposal.claims
            claims.safeNonce = proposal.nonce
            let order = Order(try call(executing: proposal, sentBy: account.address), claims: claims)
            try warn(of: proposal)
            var adjusted: DraftOptions = try adjust(options, for: proposal)
            // Only one of two rivals can be executed, so the sender's unsent execution of the other gives up its nonce.
            let displaced: Payment? = try rivals(of: proposal).flatMap(\.liveExecutions).first {
                $0.sender == account.address && $0.isUnsent && options.nonce == nil
            }
            if let displaced {
                adjusted.nonce = displaced.nonce
                adjusted.allowed.insert(.nonceReuse)
            }
            return try PaymentDrafter(session).draft(order, from: account, options: adjusted) { draft in
                try Discarder(store).markDiscarded(Selection(payments: displaced.map { [$0] } ?? []))
                for payment in draft.stored.payments {
                    try SafeProposalTable(store).link(execution: payment, to: proposal)
                }
            }
        }
    }

    private func rivals(of proposal: SafeProposal) throws -> [SafeProposal] {
        try SafeProposalTable(store).proposals(
            of: proposal.safe, nonces: proposal.nonce..<proposal.nonce + 1, on: network.chainID
        )
        .filter { $0.hash != proposal.hash }
    }

    private func next(of selected: [SafeProposal]) throws -> SafeProposal {
        let proposals: [SafeProposal] = try SafeStatusUpdater(session).refresh(selected)
        guard let next = proposals.first(where: { $0.isOpen && !$0.isDiscarded }) else {
            if let used = proposals.last(where: { !$0.isOpen }) { throw used.nonceUsedFailure }
            throw Failure.allDiscarded
        }
        if let rival = proposals.first(where: { $0.nonce == next.nonce && $0.hash != next.hash && !$0.isDiscarded }) {
            throw Failure(
                .ambiguous, "both \(next.shortID) and \(rival.shortID) have the Safe nonce \(next.nonce)",
                next: "Name the one to execute, and give the other up with \(watcher: "discard")")
        }
        let nonce: UInt64 = try node.ask(.safeNonce(of: next.safe))
        guard next.nonce <= nonce else {
            throw Failure(
                .incomplete, "\(next.shortID) has the Safe nonce \(next.nonce), and the Safe is at \(nonce)",
                next: "Execute or reject the earlier transactions first. See \(watcher: "status")")
        }
        try SafeCallCheck(session).requireCode(for: next.transaction)
        return next
    }

    private func call(executing proposal: SafeProposal, sentBy sender: Address?) throws -> Call {
        if let call = proposal.execution(sentBy: sender) { return call }
        let waiting: [String] = try proposal.waitingFor.map(SafeOwners(store).name)
        let approves: Remedy =
            proposal.waitingFor.contains(where: proposal.mayApprove)
            ? ". The last owner can also send the execution, with \(option: "from")" : ""
        throw Failure(
            .incomplete,
            "\(proposal.shortID) has \(proposal.validSignatures.count) of \(proposal.threshold) signatures, and waits for "
                + waiting.map(\.escaped).joined(separator: " or "),
            next: "Get a signature with \(watcher: "show \(proposal.shortID)", options: "owner WHO")\(approves)")
    }

    private func adjust(_ given: DraftOptions, for proposal: SafeProposal) throws -> DraftOptions {
        guard proposal.transaction.gasTerms == .none || given.gas != nil else {
            throw Failure(
                .usage, Self.ownGasTerms,
                next: "Give a generous \(option: "gas")")
        }
        // Its dangers were accepted when it was drafted, and the Safe nonce keeps it from being paid twice.
        let request: Request = try proposal.request(for: proposal.owners.first ?? .zero)
        var options: DraftOptions = given
        options.allowed.formUnion(try DraftReviewer(store).review([request]).findings.map(\.code) + [.mayPayTwice])
        return options
    }

    private func warn(of proposal: SafeProposal) throws {
        for other in proposal.liveExecutions {
            observer.warn(
                "\(other.sender) is executing it too, in \(other.shortID). The slower one will fail and cost its fee.")
        }
        if let rejection = try rivals(of: proposal).first(where: { $0.transaction.isRejection && !$0.isDiscarded }) {
            observer.warn("Someone has drafted its rejection, \(rejection.shortID). Executing it overrules that.")
        }
        try SafeCallCheck(session).warnOfFalseTokens(in: proposal)
    }
}
