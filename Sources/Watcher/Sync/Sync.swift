import Codecs
import Ethereum
import Failures
import Node

/// One pass from where the books end to one head block. Each stretch of blocks is stored whole, with its alarms and
/// its cursors, so a pass can be killed at any point.
struct Sync {
    /// Up to this many blocks are read even for addresses whose balance and nonce show that nothing happened.
    private static let shortStretch: UInt64 = 1000

    let watcher: Watcher
    let head: BlockStamp
    let logReader: LogReader
    let sentry: Sentry
    private let reading: Reading
    private let counts: [Address: UInt64]
    private var cursors: [Address: Cursor]

    private var books: Books { watcher.books }

    /// The head's state is read first, since the node may have forgotten it by the end of a long pass.
    init(_ watcher: Watcher, upTo head: BlockStamp) throws {
        self.watcher = watcher
        self.head = head
        logReader = LogReader(watcher.node)
        sentry = try Sentry(watcher.books)
        cursors = try watcher.books.cursors().filter { $1.next <= head.number + 1 }
        let holdings = Holding.all(of: Array(cursors.keys), in: try watcher.store.currencies(on: watcher.network))
        reading = try watcher.read(holdings, at: head.number)
        counts = try watcher.nonceCounts(of: Array(cursors.keys), at: head.number)
    }

    /// Neither a failing explorer nor a broken token may keep an alarm from being found, so they are reported last.
    mutating func run() throws {
        defer { watcher.observer.progress(nil) }
        let start: [Address: Cursor] = cursors
        var explorerFailure: Failure?
        var source: CoinSource = .nowhere
        do {
            source = try coinSource()
        } catch let failure as Failure where failure.isAboutServer {
            explorerFailure = failure
        }
        do {
            try readBlocks(from: source)
            try sentry.checkNonces(counts, in: self)
        } catch let failure as Failure where failure.code == .nodeRefused {
            try sentry.checkUndraftedNonces(counts, in: self)
            try checkFalls()
            throw failure
        }
        try requireSameHead()
        let overflowing: [Address] = try reconcile()
        if let explorerFailure {
            try books.database.transaction { for (address, cursor) in start { try books.save(cursor, of: address) } }
            throw explorerFailure
        }
        if let token = reading.unreadable.first { throw Failure.unreadableBalance(of: token) }
        if let token = overflowing.first {
            throw Failure(
                .nodeBadReply, "the token \(token) logs amounts whose sum does not fit in 256 bits",
                next: "Run `coldpair-watch token remove \(token)`")
        }
    }

    func checkFalls() throws { try sentry.checkFalls(to: reading.amounts, counts: counts, at: head) }

    /// Reads one block again, from the node itself.
    func reread(_ block: UInt64, for address: Address) throws {
        let harvest = try Harvest(block...block, for: [address], from: .blocks, by: self)
        try requireSameHead()
        try books.database.transaction { try store(harvest, for: [address], from: block) }
    }

    private mutating func readBlocks(from source: CoinSource) throws {
        let first: UInt64 = cursors.values.map(\.next).min() ?? 0
        while true {
            let span: UInt64 = if case .blocks = source { 50 } else { min(20 * logReader.span, 100_000) }
            guard let (blocks, addresses) = cursors.nextStretch(upTo: head.number, atMost: span) else { return }
            let percent: UInt64 = 100 * (blocks.lowerBound - first) / (head.number + 1 - first)
            watcher.observer.progress("Reading block \(blocks.lowerBound) of \(head.number) (\(percent)%)")
            let harvest = try Harvest(blocks, for: addresses, from: source, by: self)
            let moved: [TokenEvent] = harvest.activities.flatMap(\.events).map(\.event).filter(\.kind.isMovement)
            try watcher.discover(Dictionary(keepingFirst: moved.map { ($0.token, $0.item != nil) }))
            guard let last = try watcher.node.ask(.stamp(blocks.upperBound)) else { throw ChainMoved() }
            try requireSameHead()
            for address in addresses { cursors[address]?.next = blocks.upperBound + 1 }
            try books.database.transaction {
                try store(harvest, for: Set(addresses), from: blocks.lowerBound)
                try books.remember(last)
                for address in addresses { try cursors[address].map { try books.save($0, of: address) } }
            }
        }
    }

    private func store(_ harvest: Harvest, for addresses: Set<Address>, from block: UInt64) throws {
        var movements: [Movement] = harvest.withdrawals
        for activity in harvest.activities {
            let payment: UUID? = try activity.executed.flatMap {
                try watcher.store.draft(behind: $0.transaction.listed)
            }
            for address in activity.parties.distinct where addresses.contains(address) {
                movements += activity.movements(of: address, payment: payment)
                try sentry.inspect(activity, for: address, isDrafted: payment != nil)
            }
        }
        for movement in movements { try watcher.store.save(movement, on: books.chainID) }
        for address in movements.map(\.address).distinct { try books.unreconcile(address, from: block) }
    }

    /// Returns the tokens that could not be reconciled.
    private func reconcile() throws -> [Address] {
        try books.database.transaction {
            try books.remember(head)
            let overflowing: [Address] = try books.reconcile(reading.amounts, at: head, cursors: cursors)
            try watcher.store.saveLastKnown(reading.amounts, at: head.number, on: books.chainID)
            try sentry.checkRemainders(at: head.number, asking: watcher.node)
            return overflowing
        }
    }

    /// While the head stands, so do all the blocks before it.
    private func requireSameHead() throws {
        guard try watcher.node.ask(.stamp(head.number)) == head else { throw ChainMoved() }
    }

    private func coinSource() throws -> CoinSource {
        let lagging: [Address: Cursor] = cursors.filter { $1.next <= head.number }
        let isShort: Bool = lagging.values.allSatisfy { head.number - $0.next < Self.shortStretch }
        guard let explorer = watcher.explorer else {
            return try isShort || !stirred(among: lagging).isEmpty
                ? .blocks : .nowhere
        }
        var (transactions, payments): ([ExplorerRow], [ExplorerRow]) = ([], [])
        let asked: [Address: Cursor] = try stirred(among: lagging)
        for (index, (address, cursor)) in asked.enumerated() {
            watcher.observer.progress("Asking the explorer: \(index) of \(asked.count)")
            transactions += try explorer.transactions(of: address, in: cursor.next...head.number)
            // A payment between two of our addresses is listed for both.
            payments += try explorer.internalPayments(of: address, in: cursor.next...head.number).filter { row in
                row.sender == address || asked[row.sender].map { row.block < $0.next } ?? true
            }
        }
        return .listed(transactions: transactions, internalPayments: payments)
    }

    /// Those whose coin may have moved. An account without code cannot spend unless its nonce rises, so with the same
    /// nonce and balance as before it has received nothing either.
    private func stirred(among cursors: [Address: Cursor]) throws -> [Address: Cursor] {
        let still: [Address] = try cursors.filter { address, cursor in
            let coin = Holding(address: address, token: nil)
            return try books.checkpoint(of: coin, before: cursor.next)?.amount == reading.amounts[coin]
                && books.count(of: address, before: cursor.next) == counts[address]
        }.map(\.key)
        let codes: [Bytes] = try watcher.ask(each: still.map { .code(of: $0) }, doing: "Reading accounts")
        let quiet = Set(zip(still, codes).filter(\.1.isEmpty).map(\.0))
        return cursors.filter { !quiet.contains($0.key) }
    }
}
