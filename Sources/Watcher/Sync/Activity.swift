import Codecs
import Ethereum
import Node

/// What one transaction did, as far as it touches the watched addresses.
struct Activity {
    let hash: Hash
    let stamp: BlockStamp
    let position: UInt64
    /// Nil where only its logs concern us.
    var executed: Executed?
    var internalPayments: [ExplorerRow] = []
    var events: [(log: Int, part: Int, event: TokenEvent)] = []

    var sender: Address? { executed?.transaction.listed.sender }

    /// Whom the transaction's own signed fields pay.
    var payee: Address? {
        guard let executed, executed.receipt.succeeded else { return nil }
        return Transfer(executed.transaction.call).flatMap { $0.amount > 0 ? $0.recipient : nil }
    }

    /// Everyone who may have gained, lost or promised something.
    var parties: [Address] {
        let ofTransaction: [Address?] = [sender, executed?.transaction.call.to, executed?.createdContract]
        return (ofTransaction + internalPayments.flatMap { [$0.sender, $0.recipient] }).compactMap { $0 }
            + events.flatMap { [$0.event.from, $0.event.to] }
    }

    func movements(of address: Address, payment: UUID?) -> [Movement] {
        func movement(_ from: Address, _ to: Address, _ amount: UInt256, step: Int, part: Int = 0) -> Movement? {
            guard from == address || to == address else { return nil }
            return Movement(
                time: stamp.time, block: stamp.number, position: position, step: step, part: part, address: address,
                hash: hash, sender: from, recipient: to, amount: amount, isSigned: sender == address, payment: payment)
        }

        let paid: [Movement] = internalPayments.filter { $0.sender == address || $0.recipient == address }.enumerated()
            .compactMap {
                movement($1.sender, $1.recipient ?? .zero, $1.amount, step: Movement.Step.internalPayment, part: $0)
            }
        var logged: [Movement] = events.filter(\.event.kind.isMovement).compactMap { log, part, event in
            var moved: Movement? = movement(event.from, event.to, event.amount, step: log, part: part)
            moved?.token = event.token
            moved?.item = event.item
            return moved
        }
        guard let executed, let sender, executed.receipt.succeeded || sender == address,
            var own = movement(
                sender, executed.transaction.call.to ?? executed.createdContract ?? .zero,
                executed.receipt.succeeded ? executed.transaction.call.value : 0, step: Movement.Step.transaction)
        else { return paid + logged }
        own.isFailed = !executed.receipt.succeeded
        own.fee = sender == address ? executed.fee : nil
        // A token payment is one entry, with its fee.
        if own.fee != nil, own.amount == 0,
            let carrier = logged.firstIndex(where: { $0.sender == address && $0.token == own.recipient })
        {
            logged[carrier].fee = own.fee
            return paid + logged
        }
        return [own] + paid + logged
    }
}

extension BlockContent {
    /// Withdrawals come after all of a block's transactions.
    var withdrawalMovements: [Movement] {
        withdrawals.map { place, recipient, amount in
            Movement(
                time: stamp.time, block: stamp.number, position: 1 << 32, part: place, address: recipient, hash: nil,
                sender: .zero, recipient: recipient, amount: amount)
        }
    }
}
