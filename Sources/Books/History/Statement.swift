import Accounts
import Codecs
import Ethereum
import Node

/// How one balance went over a period: opening + received - sent - fees + unexplained = closing.
package struct StatementLine: Sendable, JSONConvertible {
    package let account: Account
    package let chainID: ChainID
    package let asset: AssetInfo
    /// The period, cut to what the books cover.
    package fileprivate(set) var times: ClosedRange<UInt64> = 0...0
    package fileprivate(set) var opening: SignedAmount
    /// Whether the opening balance was worked back from a later one, because the node had forgotten it.
    package fileprivate(set) var isOpeningDerived: Bool = false
    package fileprivate(set) var received: UInt256 = 0
    package fileprivate(set) var sent: UInt256 = 0
    package fileprivate(set) var fees: UInt256 = 0
    package fileprivate(set) var unexplained: SignedAmount = .zero
    package fileprivate(set) var closing: SignedAmount = .zero

    fileprivate var isIdle: Bool { opening == .zero && received == 0 && sent == 0 && unexplained == .zero }
    fileprivate var holding: BalanceKey { BalanceKey(address: account.address, asset: asset.id) }

    package var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "token": asset.id.contract,
            "symbol": asset.denomination.symbol, "decimals": asset.denomination.decimals, "opening": opening,
            "in": received, "out": sent, "fees": fees, "unexplained": unexplained, "closing": closing,
            "openingDerived": isOpeningDerived, "chainId": chainID,
        ]
    }
}

/// Sums the books over a period.
package struct StatementBuilder: BooksClient {
    package typealias Point = (time: UInt64, balance: SignedAmount)

    let books: Books
    private let period: Period
    private let cursors: [Address: Cursor]

    package init(_ books: Books, during period: Period) throws {
        self.books = books
        self.period = period
        cursors = try CursorTable(books).completeCursors()
    }

    /// One line for the coin, and one for each added token that was held or moved, at each address whose books
    /// reach into the period.
    package func lines(of accounts: [Account]) throws -> [StatementLine] {
        let assets: [AssetInfo] = try TokenTable(store).currencies(on: network)
        let stamps: [BlockRef] = try BlockTable(books).stamps()
        var seen: Set<Address> = []
        return try accounts.filter { seen.insert($0.address).inserted }.flatMap { account -> [StatementLine] in
            guard let cursor = cursors[account.address] else { return [] }
            let lastRead: UInt64? = stamps.first { $0.number < cursor.next }?.time
            if let lastRead, lastRead < period.start { return [] }
            return try assets.compactMap { try line(of: account, in: $0, cursor: cursor, lastRead: lastRead ?? 0) }
                .filter { $0.asset.id == .coin || !$0.isIdle }
        }
    }

    /// The line's opening balance, and the balance after each change.
    package func balanceHistory(of line: StatementLine) throws -> [Point] {
        var changes: [(time: UInt64, change: SignedAmount)] = try remainders(among: checkpoints(of: line.holding))
        try MovementTable(books).forEachMovement(of: line.holding, after: nil, upTo: .largestCount) {
            if period.contains($0.time) { changes.append(($0.time, try $0.change(in: line.asset.id))) }
        }
        var points: [Point] = [(line.times.lowerBound, line.opening)]
        for (time, change) in changes.sorted(by: { $0.time < $1.time }) where change != .zero {
            points.append((time, try points[points.count - 1].balance.plus(change)))
        }
        return points
    }

    /// The closing balance from the other side: the chain's own figure at the next checkpoint, less what came between.
    /// It owes nothing to the period's entries, so it can check them. It is nil until that checkpoint is reconciled.
    package func closingByChain(of line: StatementLine) throws -> SignedAmount? {
        let all: [Checkpoint] = try checkpoints(of: line.holding)
        guard let anchor = all.first(where: { $0.time >= period.end }) ?? all.last, let remainder = anchor.remainder
        else { return nil }
        let isLater: Bool = anchor.time >= period.end
        var balance: SignedAmount = try SignedAmount(anchor.amount).minus(isLater ? remainder : .zero)
        try MovementTable(books).forEachMovement(
            of: line.holding, after: isLater ? nil : anchor.block, upTo: isLater ? anchor.block : .largestCount
        ) { movement in
            let change: SignedAmount = try movement.change(in: line.asset.id)
            if isLater, movement.time >= period.end { balance = try balance.minus(change) }
            if !isLater, movement.time < period.end { balance = try balance.plus(change) }
        }
        return balance
    }

    private func checkpoints(of holding: BalanceKey) throws -> [Checkpoint] {
        try CheckpointTable(books).checkpoints(of: holding, in: 0..<(cursors[holding.address]?.next ?? 0))
    }

    private func remainders(among checkpoints: [Checkpoint]) -> [(time: UInt64, change: SignedAmount)] {
        checkpoints.filter { period.contains($0.time) }.map { ($0.time, $0.remainder ?? .zero) }
    }

    private func line(of account: Account, in asset: AssetInfo, cursor: Cursor, lastRead: UInt64) throws
        -> StatementLine?
    {
        let holding = BalanceKey(address: account.address, asset: asset.id)
        let checkpoints: [Checkpoint] = try checkpoints(of: holding)
        guard let first = checkpoints.first else { return nil }
        let base: Checkpoint? = checkpoints.last { $0.time < period.start }
        var line = StatementLine(
            account: account, chainID: chainID, asset: asset,
            opening: try base.map { SignedAmount($0.amount) } ?? opening(before: first))
        line.isOpeningDerived = base == nil && first.block >= cursor.first && cursor.first > 1

        var (earliest, latest): (UInt64, UInt64) = (first.time, lastRead)
        try MovementTable(books).forEachMovement(of: holding, after: base?.block, upTo: .largestCount) { movement in
            (earliest, latest) = (min(earliest, movement.time), max(latest, movement.time))
            if movement.time < period.start { line.opening = try line.opening.plus(movement.change(in: asset.id)) }
            guard period.contains(movement.time) else { return }
            line.received = try line.received.plus(movement.received(of: asset.id))
            line.sent = try line.sent.plus(movement.sent(of: asset.id))
            line.fees = try line.fees.plus(movement.fee(in: asset.id))
        }
        // Before the books begin nothing is known, unless they begin with the chain.
        guard cursor.first <= 1 || earliest < period.end else { return nil }
        line.unexplained = try remainders(among: checkpoints).reduce(.zero) { try $0.plus($1.change) }
        line.closing = try line.opening.plus(SignedAmount(line.received)).minus(SignedAmount(line.sent))
            .minus(SignedAmount(line.fees)).plus(line.unexplained)
        let start: UInt64 = min(max(period.start, earliest), period.end - 1)
        line.times = start...max(start, min(period.end - 1, max(latest, checkpoints.last?.time ?? 0)))
        return line
    }

    /// The balance where the books begin.
    private func opening(before first: Checkpoint) throws -> SignedAmount {
        let moved: SignedAmount = try MovementTable(books).change(in: first.holding, after: nil, upTo: first.block)
        return try SignedAmount(first.amount).minus(moved).minus(first.remainder ?? .zero)
    }
}
