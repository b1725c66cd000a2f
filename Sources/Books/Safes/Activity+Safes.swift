import Accounts
import Codecs
import Ethereum

// These rules ask neither node nor database.
extension Activity {
    /// Adds the coin that the Safes moved, and ties each payment and token log to the row that caused it. One payment
    /// can show as a row, as a log of EIP-7708 and as a log of the Safe that got it, and is booked once.
    mutating func add(_ found: SafeActivity) {
        safes = found
        for executed in found.transactions { tieTokenLogs(to: executed) }
        let rows: [InternalPayment] = found.transactions.flatMap(coinPayments)
        let ofModules: [InternalPayment] = found.moduleCalls.flatMap { made in
            made.calls.filter { $0.value > 0 }.map {
                InternalPayment(sender: made.safe, recipient: $0.target, amount: $0.value)
            }
        }
        merge(rows + ofModules)
        var income: [InternalPayment] = found.income
        if let own = ownValue, let index = income.firstIndex(where: own.movesSame) { income.remove(at: index) }
        merge(income)
    }

    /// Adds the payments that another source tells of. Each that we have already stands for one of them.
    mutating func merge(_ payments: [InternalPayment]) {
        var unmatched: [Int] = Array(internalPayments.indices)
        for payment in payments {
            guard let place = unmatched.firstIndex(where: { internalPayments[$0].movesSame(as: payment) }) else {
                internalPayments.append(payment)
                continue
            }
            let index: Int = unmatched.remove(at: place)
            internalPayments[index].safeRow = internalPayments[index].safeRow ?? payment.safeRow
        }
    }

    /// A row of ours that moves nothing is a payment of nothing, so that the books show it as they do any call.
    private func coinPayments(of executed: ExecutedSafeTransaction) -> [InternalPayment] {
        func payment(_ amount: UInt256, to recipient: Address, row: Int?) -> InternalPayment {
            InternalPayment(sender: executed.safe, recipient: recipient, amount: amount, safeRow: executed.row(row))
        }

        let logged = Set(safeRowsByLog.values)
        let delegatecall: SafeCall? = executed.transaction.map { SafeCall(target: $0.call.target, data: $0.call.data) }
        let calls: [SafeCall] = executed.calls ?? [delegatecall].compactMap { $0 }
        var payments: [InternalPayment] = calls.enumerated().compactMap { position, call in
            let isTokenRow: Bool = Transfer(call.call)?.asset.contract != nil || logged.contains(executed.row(position))
            guard call.value > 0 || (executed.standing != .unknown && !isTokenRow) else { return nil }
            return payment(call.value, to: call.target, row: position)
        }
        if let refund = executed.refund, refund.asset == .coin {
            payments.append(payment(refund.amount, to: refund.recipient, row: nil))
        }
        return payments
    }

    /// Each log is evidence for one row, so a row that its token refused gets none. Rows take the logs of their very
    /// amount first, since a tax changes others.
    private mutating func tieTokenLogs(to executed: ExecutedSafeTransaction) {
        guard let calls = executed.calls else { return }
        var open: [(position: Int?, call: Call)] = calls.enumerated().map { ($0, $1.call) }
        if let refund = executed.refund { open.append((nil, refund.call)) }
        func tie(in logs: ClosedRange<Int>, where matches: (Call, Transfer?, TokenEvent) -> Bool) {
            open = open.filter { position, call in
                let transfer: Transfer? = Transfer(call)
                let found: Int? = events.first { log, _, event in
                    event.token == call.to && event.from == executed.safe && event.kind.isMovement
                        && logs.contains(log) && safeRowsByLog[log] == nil && matches(call, transfer, event)
                }?.log
                if let found { safeRowsByLog[found] = executed.row(position) }
                return found == nil
            }
        }

        // A recipient can execute the Safe's next transaction in the middle of this one, which splits its logs.
        for logs in [executed.logs, 0...executed.logs.upperBound] {
            tie(in: logs) { $1 == Transfer(recipient: $2.to, asset: .token($2.token), amount: $2.amount) }
        }
        tie(in: executed.logs) { call, transfer, event in
            transfer.map { $0.asset != .coin && $0.recipient == event.to } ?? !call.data.isEmpty
        }
        // What a lone call such as a swap moves is all of that row.
        guard calls.count == 1, Transfer(calls[0].call) == nil else { return }
        for (log, _, event) in events where executed.logs.contains(log) && safeRowsByLog[log] == nil {
            if event.kind.isMovement, [event.from, event.to].contains(executed.safe) {
                safeRowsByLog[log] = executed.row(0)
            }
        }
    }
}
