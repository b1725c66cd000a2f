import Ethereum
import Node

/// A transaction whose signature we have checked, and its receipt.
struct Mined {
    let signed: SignedTransaction
    let receipt: Receipt
    var isFinal: Bool = false

    /// What it means for the payments that were drafted at its nonce.
    func settle(_ payments: [Payment]) -> [Payment] {
        let transaction: Transaction = signed.transaction
        // The same payment at another fee is still that payment. Calling it replaced would invite paying again.
        let alike: [Payment] = payments.filter { $0.transaction.intent == transaction.intent }
        let live: [Payment] = alike.filter { !$0.isDiscarded }
        let owners: [Payment] = alike.filter { $0.attempts.contains { $0.transaction == transaction } }
        let made = Set(([live, owners, alike].first { !$0.isEmpty } ?? []).map(\.id))

        return payments.map { payment in
            var payment: Payment = payment
            payment.landing = Payment.Landing(hash: receipt.transactionHash, block: receipt.block, isFinal: isFinal)
            let own: Int? = payment.attempts.firstIndex { $0.transaction == transaction }
            if let own {
                payment.attempts[own].signature = signed.signature
                payment.attempts[own].isChosen = true
            }
            let wasCancelled: Bool = own.map { payment.attempts[$0].isCancel } ?? false
            payment.fate = made.contains(payment.id) ? outcome(of: payment) : wasCancelled ? .cancelled : .replaced
            return payment
        }
    }

    /// A token can return false, or do nothing, without reverting. Only its log shows that it moved.
    private func outcome(of payment: Payment) -> Payment.State {
        guard receipt.succeeded else { return .failed }
        guard let transfer = payment.transfer, let token = transfer.token else { return .confirmed }
        let topics: [[UInt8]] = [ERC20.transferEvent.topic.bytes, payment.sender.word, transfer.recipient.word]
        let isLogged: Bool = receipt.logs.contains { log in
            log.contract == token && log.topics.map(\.bytes) == topics
                && UInt256(bigEndian: log.data.prefix(32)) ?? 0 >= transfer.amount
        }
        return isLogged ? .confirmed : .unknown
    }
}
