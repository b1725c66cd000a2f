import Codecs
import Ethereum
import Failures

extension SafeProposal {
    /// Who has signed, as in "1 of 2, waiting for ceo". `name` gives an owner's name.
    package func progress(naming name: (Address) throws -> String) rethrows -> String {
        let count: String = "\(signedBy.count) of \(threshold)"
        guard signedBy.count < threshold else { return count }
        guard isOpen else { return wasReplaced ? count : "\(count) seen here" }
        let waiting: [String] = try waitingFor.map(name)
        let needsAll: Bool = signedBy.count + waiting.count <= threshold
        let others: String = waiting.dropLast().joined(separator: ", ")
        let list: String = others.isEmpty ? "" : others + (needsAll ? " and " : " or ")
        return "\(count), waiting for \(list)\(waiting.last ?? "nobody")"
    }

    /// What the person can do next, if anything.
    package var advice: String? {
        guard let loose = looseExecutions.first(where: \.isOpen), !isOpen else { return stateAdvice }
        return (stateAdvice.map { $0 + " " } ?? "")
            + "If its execution \(loose.shortID) was signed, a threshold of 1 would make that valid again. "
            + "`cancel \(loose.shortID)` voids it, as does any other transaction of its sender at that nonce."
    }

    private var stateAdvice: String? {
        switch state {
        case .collecting, .ready: lostSignaturesNote + openAdvice
        case .pending: "Its execution waits for a block."
        case .confirmed: "It is in a block that is not final yet."
        case .final: nil
        case .discarded:
            isOpen && wasSigned
                ? "Its signatures are valid still. `cancel \(shortID)` drafts a rejection." : nil
        case .replaced: replacedAdvice
        case .failed: "It was executed, but did not pay \(rowCount(\.failedOrReplaced)). \(payAgain)"
        case .unknown where inclusion == nil:
            "The Safe has used its nonce, and the node cannot show for what. It may have been paid. If you know the "
                + "transaction, run `status \(shortID) --used-by HASH`."
        case .unknown:
            "It was executed, but the receipt does not prove \(rowCount { $0.status.outcome == .unproven }). Check with "
                + "the payee before you pay again."
        }
    }

    private var replacedAdvice: String {
        let cause: String = "Another Safe transaction has used its nonce"
        guard !rows.allSatisfy(\.failedOrReplaced) else { return "\(cause), and nothing of it was paid. \(payAgain)" }
        var sentences: [String] = ["\(cause)."]
        if rows.contains(where: \.isPaid) {
            sentences.append("That one has made \(rowCount { $0.isPaid }).")
        }
        if rows.contains(where: { $0.status.outcome == .unproven }) {
            sentences.append(
                "It paid another amount for \(rowCount { $0.status.outcome == .unproven }), so check before you pay again."
            )
        }
        return (sentences + (rows.contains(where: \.failedOrReplaced) ? [payAgain] : [])).joined(separator: " ")
    }

    private var lostSignaturesNote: String {
        let lost: Int = recoveredSigners.count { !signedBy.contains($0) }
        guard lost > 0, state == .collecting, liveExecutions.isEmpty else { return "" }
        return "\(pluralized(lost, "owner has", "owners have")) signed it before the recovery. That stays valid, so do "
            + "not pay it in another way, and it counts here once you `broadcast` the response. "
    }

    private var openAdvice: String {
        if let execution = liveExecutions.first {
            if execution.lacksSignature {
                return
                    "Its execution was signed before the recovery, and can still be mined. `broadcast` that response."
            }
            return execution.isSigned
                ? "Its execution is signed. `resend \(shortID)` sends it."
                : "Its execution waits for the signer. `show \(execution.shortID)` emits that again."
        }
        let failure: String =
            executions.contains { $0.status.outcome == .failed }
            ? "An execution failed. Nothing was paid, and the signatures are valid still. " : ""
        let execute: String = "`safe execute \(shortID) --from"
        if state == .ready {
            return "\(failure)\(execute) WALLET` drafts its execution, and `cancel \(shortID)` its rejection."
        }
        let sign: String = "`show \(shortID) --owner WHO` emits it for an owner"
        guard waitingFor.contains(where: mayApprove) else { return "\(failure)\(sign)." }
        return "\(failure)The last owner needs only to sign the execution: \(execute) OWNER`. Or \(sign)."
    }

    private var payAgain: String {
        guard !transaction.isRejection else { return "`discard \(shortID)` takes it off this list." }
        let how: String =
            batch == nil ? "draft what is unpaid again" : "run the same `pay` again, which drafts only the unpaid rows"
        return (isFinal ? "To pay, " : "To pay, wait until that block is final, and ")
            + "\(how). `discard \(shortID)` takes it off this list."
    }

    private func rowCount(_ counts: (SafeRow) -> Bool) -> String {
        rows.count == 1 ? "its payment" : "\(rows.count(where: counts)) of its \(rows.count) rows"
    }
}
