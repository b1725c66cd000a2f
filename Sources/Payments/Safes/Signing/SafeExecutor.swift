import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node
import Review

extension SafeProposal {
    /// The call that executes it. The Safe takes the sending of it by an owner for that owner's signature.
    ///
    /// Such an approval names no Safe nonce, so no rejection could void it. It is used only beside a real signature,
    /// which binds the whole execution to this nonce.
    func execution(sentBy sender: Address?) -> Call? {
        let signed: [SafeSignature] = validSignatures
        if signed.count >= threshold {
            return transaction.execution(with: Array(signed.prefix(Int(clamping: threshold))))
        }
        guard let sender, mayApprove(sender) else { return nil }
        return transaction.execution(with: signed + [SafeSignature(approvalBy: sender)])
    }

    /// Whether only this owner's signature is missing, and sending the execution can stand for it.
    package func mayApprove(_ owner: Address) -> Bool {
        let signers: [Address] = validSignatures.map(\.owner)
        return !signers.isEmpty && signers.count + 1 == threshold && owners.contains(owner) && !signers.contains(owner)
    }
}

/// Drafts the execution of a Safe transaction: an ordinary payment by whoever pays the gas.
package struct SafeExecutor: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The call for any wallet to send. Of a batch's transactions it takes the one whose turn it is.
    package func call(executing proposals: [SafeProposal]) throws -> Call {
        try call(executing: next(of: proposals), sentBy: nil)
    }

    package func draft(executing proposals: [SafeProposal], from account: Account, options: DraftOptions) throws
        -> Draft
    {
        try store.exclusively {
            let proposal: SafeProposal = try next(of: proposals)
            if let same = proposal.liveExecutions.first(where: { $0.sender == account.address }) {
                observer.warn("Its execution is drafted already, as \(same.shortID). Here is that request again.")
                return try Draft(again: same.latestRequests, in: store)
            }
            var claims: Claims = proposal.claims
            claims.safeNonce = proposal.nonce
            let order = Order(try call(executing: proposal, sentBy: account.address), claims: claims)
            try warn(of: proposal)
            return try PaymentDrafter(session).draft(order, from: account, options: adjust(options, for: proposal)) {
                draft in
                for payment in draft.stored.payments {
                    try SafeProposalTable(store).link(execution: payment, to: proposal)
                }
            }
        }
    }

    private func next(of selected: [SafeProposal]) throws -> SafeProposal {
        let proposals: [SafeProposal] = try SafeStatusUpdater(session).refresh(selected)
        guard let next = proposals.first(where: { $0.isOpen && !$0.isDiscarded }) else {
            if let used = proposals.last(where: { !$0.isOpen }) { throw used.nonceUsedFailure }
            throw Failure(.discarded, "that was discarded", next: "Draft it again")
        }
        let nonce: UInt64 = try node.ask(.safeNonce(of: next.safe))
        guard next.nonce <= nonce else {
            throw Failure(
                .incomplete, "\(next.shortID) has the Safe nonce \(next.nonce), and the Safe is at \(nonce)",
                next: "Execute or reject the earlier transactions first. See \(watcher: "status")")
        }
        try SafeDelegateCheck(session).requireCode(for: next.transaction)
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
                .usage,
                "this transaction sets its own gas terms, "
                    + "so with too little gas it would fail and still use its nonce",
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
        let rivals: [SafeProposal] = try SafeProposalTable(store).proposals(
            of: proposal.safe, nonces: proposal.nonce..<proposal.nonce + 1, on: network.chainID)
        if let rejection = rivals.first(where: {
            $0.transaction.isRejection && !$0.isDiscarded && $0.hash != proposal.hash
        }) {
            observer.warn("Someone has drafted its rejection, \(rejection.shortID). Executing it overrules that.")
        }
        let tokenRows: [SafeRow] = proposal.rows.filter { $0.transfer?.asset.contract != nil }
        let trials: [Execution<UInt64>] = try GasEstimator(session).trials(
            of: tokenRows.map { Order($0.call) }, from: proposal.safe)
        for (row, trial) in zip(tokenRows, trials) where trial.reason == GasEstimator.falseToken {
            observer.warn(
                "The token now returns false for \(row.summary(coin: network.coin)). That row would not be paid.")
        }
    }
}

/// Checks what a Safe transaction hands the Safe to.
struct SafeDelegateCheck: SessionClient {
    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    /// A delegatecall to a helper that this chain lacks logs success and pays nobody.
    func requireCode(for transaction: SafeTransaction) throws {
        guard transaction.call.operation != 0, let helper = SafeContract(at: transaction.call.target),
            try SafeReader(session).deployed(among: [helper]).isEmpty
        else { return }
        throw Failure(
            .unsupported,
            "this transaction runs \(helper.address), which on \(network.name) is not Safe's \(helper.role.rawValue)",
            next: "Do not execute it. If it has been signed, reject it with \(watcher: "cancel")")
    }
}

extension [SafeProposal] {
    /// An execution can succeed while rows go unpaid.
    package var unpaidFailure: Failure? {
        guard let proposal = first(where: { $0.state == .failed || $0.state == .unknown }) else { return nil }
        let unpaid: Int = proposal.rows.count { $0.status.outcome != .confirmed }
        return Failure(
            .notPaid, "the receipt does not show \(unpaid) of \(pluralized(proposal.rows.count, "row")) as paid",
            next: "\(watcher: "status \(proposal.shortID)") says what to do")
    }
}
