import Accounts
import Codecs
import Ethereum
import Node

/// How one balance went over a period: opening + received - sent - fees + unexplained = closing.
package struct StatementLine: Sendable, JSONConvertible {
    package let account: Account
    package let currency: AssetInfo
    package fileprivate(set) var opening: SignedAmount
    /// Whether the opening balance was worked back from a later one, because the node had forgotten it.
    package fileprivate(set) var isOpeningDerived: Bool = false
    package fileprivate(set) var received: UInt256 = 0
    package fileprivate(set) var sent: UInt256 = 0
    package fileprivate(set) var fees: UInt256 = 0
    package fileprivate(set) var unexplained: SignedAmount = .zero
    package fileprivate(set) var closing: SignedAmount = .zero
    /// The balance after each change, starting with the opening balance.
    package fileprivate(set) var balanceHistory: [(time: UInt64, balance: SignedAmount)] = []

    package var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "token": currency.id.contract,
            "symbol": currency.denomination.symbol, "decimals": currency.denomination.decimals, "opening": opening,
            "in": received, "out": sent, "fees": fees, "unexplained": unexplained, "closing": closing,
            "openingDerived": isOpeningDerived,
        ]
    }
}

/// Sums the books over a period.
package struct StatementBuilder: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// One line for the coin, and one for each added token that was held or moved, at each address whose books
    /// reach into the period.
    package func statement(of accounts: [Account], during period: Period) throws -> [StatementLine] {
        let cursors: [Address: Cursor] = try CursorTable(books).completeCursors()
        let currencies: [AssetInfo] = try TokenTable(store).currencies(on: network)
        let stamps: [BlockRef] = try BlockTable(books).stamps()
        var seen: Set<Address> = []
        return try accounts.filter { seen.insert($0.address).inserted }.flatMap { account -> [StatementLine] in
            guard let cursor = cursors[account.address] else { return [] }
            let lastRead = stamps.first { $0.number < cursor.next }
            if let lastRead, lastRead.time < period.start { return [] }
            return try currencies.compactMap { try line(of: account, in: $0, during: period, cursor: cursor) }
                .filter {
                    $0.currency.id == .coin || $0.balanceHistory.contains { $0.balance != .zero } || $0.received > 0
                }
        }
    }

    private func line(of account: Account, in currency: AssetInfo, during period: Period, cursor: Cursor) throws
        -> StatementLine?
    {
        let holding = BalanceKey(address: account.address, asset: currency.id)
        let checkpoints: [Checkpoint] = try CheckpointTable(books).checkpoints(of: holding).filter {
            $0.block < cursor.next
        }
        guard let first = checkpoints.first else { return nil }
        let base: Checkpoint? = checkpoints.last { $0.time < period.start }
        var line = StatementLine(
            account: account, currency: currency,
            opening: try base.map { SignedAmount($0.amount) } ?? opening(before: first))
        line.isOpeningDerived = base == nil && first.block >= cursor.first && cursor.first > 1

        var changes: [(time: UInt64, change: SignedAmount)] = []
        try MovementTable(books).forEachMovement(of: holding, after: base?.block, upTo: .largestCount) { movement in
            guard movement.time < period.end else { return }
            let change: SignedAmount = try movement.change(in: currency.id)
            guard movement.time >= period.start else {
                line.opening = try line.opening.plus(change)
                return
            }
            line.received = try line.received.plus(movement.received(of: currency.id))
            line.sent = try line.sent.plus(movement.sent(of: currency.id))
            line.fees = try line.fees.plus(movement.fee(in: currency.id))
            if change != .zero { changes.append((movement.time, change)) }
        }
        for checkpoint in checkpoints where (period.start..<period.end).contains(checkpoint.time) {
            guard let remainder = checkpoint.remainder, remainder != .zero else { continue }
            line.unexplained = try line.unexplained.plus(remainder)
            changes.append((checkpoint.time, remainder))
        }
        // Before the books begin nothing is known, unless they begin with the chain.
        guard cursor.first <= 1 || first.time < period.end || !changes.isEmpty else { return nil }
        line.closing = line.opening
        line.balanceHistory = [(max(period.start, min(first.time, changes.first?.time ?? first.time)), line.opening)]
        for (time, change) in changes.sorted(by: { $0.time < $1.time }) {
            line.closing = try line.closing.plus(change)
            line.balanceHistory.append((time, line.closing))
        }
        return line
    }

    /// The balance where the books begin.
    private func opening(before first: Checkpoint) throws -> SignedAmount {
        let moved: SignedAmount = try MovementTable(books).change(in: first.holding, after: nil, upTo: first.block)
        return try SignedAmount(first.amount).minus(moved).minus(first.remainder ?? .zero)
    }
}
