import Codecs
import Ethereum
import Failures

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

    /// The executions that no Safe nonce binds for good. A Safe reads only as many signatures as its threshold. So where
    /// the sender's approval stands first, a threshold of 1 makes it valid at any Safe nonce, until the sender's own
    /// nonce is used.
    package var looseExecutions: [Payment] {
        executions.filter { execution in
            let signatures: Bytes? = SafeTransaction.execFunction.decode(calldata: execution.call.data)?.values.last?
                .bytes
            // A recovered execution does not show its signatures until it is sent.
            let mayStartWithApproval: Bool =
                signatures?.starts(with: SafeSignature(approvalBy: execution.sender).bytes)
                ?? execution.attempts[0].isStandIn
            return !execution.isFinal && !execution.isPaid && mayStartWithApproval
        }
    }

    /// Refuses to pay again what a loose execution could still pay.
    func refuseRedraft(of transfers: [Transfer]) throws {
        let payees = Set(transfers.map(\.payee))
        let isRedrafted: Bool = rows.contains { row in
            row.failedOrReplaced && row.transfer.map { $0.amount > 0 && payees.contains($0.payee) } == true
        }
        if isRedrafted { try refuseWhileLoose() }
    }

    func refuseWhileLoose() throws {
        guard let loose = looseExecutions.first else { return }
        let remedy: Remedy = loose.isOpen ? "Use \(watcher: "cancel \(loose.shortID)"), and wait" : "Wait"
        throw Failure(
            labelled: .mayPayTwice,
            "\(loose.shortID), an execution of \(shortID), may have been signed, and a threshold of 1 would make it valid again",
            next: "\(remedy) until its nonce is used for good. If it was never signed, add \(allow: .mayPayTwice)")
    }
}

extension [SafeProposal] {
    /// An execution can succeed while rows go unpaid.
    package var unpaidFailure: Failure? {
        guard let proposal = first(where: { $0.state == .failed || $0.state == .unknown }) else { return nil }
        let unpaid: Int = proposal.rows.count { !$0.isPaid }
        return Failure(
            .notPaid, "the receipt does not show \(unpaid) of \(pluralized(proposal.rows.count, "row")) as paid",
            next: "\(watcher: "status \(proposal.shortID)") says what to do")
    }
}
