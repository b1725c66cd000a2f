import Ethereum
import Failures

extension PaymentStatuses {
    /// What a payment waits for, or what became of it, and what to do. It is nil where there is nothing to say.
    package func advice(for payment: Payment) -> String? {
        let id: String = payment.shortID
        if payment.isOpen, !payment.isDiscarded, view?.isUsed(payment.nonceKey) == true {
            return "Its nonce is used, and the node cannot give the receipt yet. It may be paid, so do not draft it "
                + "again. Ask later, or use another node."
        }
        if payment.isOpen, !payment.isDiscarded, let advice = payment.replacementAdvice { return advice }
        if payment.lacksTransaction, !payment.isDiscarded { return payment.lackingAdvice }
        switch payment.state {
        case .unsigned:
            return "It waits for the signer. `show \(id)` emits it again, and `discard \(id)` frees its nonce."
        case .signed where payment.lacksSignature:
            return "It was signed before the recovery and can still be mined, so do not pay it in another way. "
                + "`broadcast` its response, or sign `show \(id)` again. `cancel \(id)` makes it void."
        case .signed where payment.isSignOnly, .dropped where payment.isSignOnly:
            return "It was signed for a site, and coldpair never sends it. `cancel \(id)` makes it void."
        case .signed where payment.current != nil:
            return "It went to a node, which refused it or gave no answer. A node may have it, so do not draft it "
                + "again. `resend \(id)` sends it."
        case .signed:
            return "It is signed, but no node has taken it. `resend \(id)` sends it."
        case .pending:
            return wait(of: payment) ?? "It waits for a block. If that takes long, `speedup \(id)` pays more."
        case .dropped:
            return
                "The node's pool does not hold it. It may yet be mined, so drafting it again may pay twice. Use `resend \(id)`, `speedup \(id)` or `cancel \(id)`."
        case .confirmed where payment.inclusion?.shortAmount != nil, .final where payment.inclusion?.shortAmount != nil:
            return "It is paid, but the token delivered less than the amount, as one that taxes transfers does."
        case .confirmed, .final:
            return payment.isDiscarded ? "It was discarded, but it had been signed and it is paid." : nil
        case .failed where !payment.transaction.authorizations.isEmpty:
            return
                "Its call \(failure(of: payment)), but its delegations are in force. `authorize --revoke` removes one."
        case .failed:
            return "It \(failure(of: payment)): nothing was paid but the fee. " + paidAgainNote(payment)
        case .replaced:
            return "Its nonce went to the transaction \(payment.inclusion?.hash.description ?? ""). "
                + "If you do not know that one, someone else may have your key: run `sync`. "
                + paidAgainNote(payment)
        case .cancelled, .discarded:
            return nil
        case .unknown where payment.status.outcome == .unproven:
            return
                "It was mined, but the token's logs do not show most of the amount arriving. Check the recipient's balance before paying again."
        case .unknown:
            return "Its nonce is used, and the node cannot show by what. Find that transaction in a block explorer, "
                + "then run `status \(id) --used-by HASH`."
        }
    }

    private func wait(of payment: Payment) -> String? {
        guard let view, let current = payment.current else { return nil }
        let id: String = payment.shortID
        let next: UInt64 = view.nextNonce(of: payment.sender)
        if next < payment.nonce {
            let last: UInt64 = payment.nonce - 1
            let nonces: String =
                next == last ? "nonce \(next)" : "nonces \(next) \(next + 1 == last ? "and" : "to") \(last)"
            return
                "It waits for \(nonces), which must be mined first. `status` lists the drafts that hold one. A nonce that none holds goes to the next draft."
        }
        let fees: Transaction.Fees = current.transaction.fees
        if !view.market.takes(fees) {
            return "It waits for fees to fall: it offers \(Denomination.gwei.format(fees.cap)), and a block takes "
                + "\(Denomination.gwei.format(view.market.threshold)). Use `speedup \(id)` or `cancel \(id)`."
        }
        return current.isCancel ? "Its cancel is out, and waits for a block." : nil
    }

    private func failure(of payment: Payment) -> String {
        payment.inclusion?.ranOutOfGas == true ? "ran out of gas" : "reverted"
    }

    private func paidAgainNote(_ payment: Payment) -> String {
        payment.isFinal ? "It can be drafted again." : "It can be drafted again once that block is final."
    }
}

extension Payment {
    var replacementAdvice: String? {
        awaitedReplacement.map { awaited in
            let stage: String = awaited.isRecovered ? "was signed before the recovery" : "waits for the signer"
            return "Its \(awaited.isCancel ? "cancel" : "higher fee") \(stage). `show \(shortID)` emits it again."
        }
    }
}
