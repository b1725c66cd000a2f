import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Node
import Payments

/// One bounded look for the transactions behind used nonces and fallen balances. No server's failure ends it: what it
/// could not read just stays unexplained.
struct Investigation {
    enum LogSearch {
        case complete
        /// The node serves the logs, in ranges too short for a bounded search.
        case unfinished
        case failed
    }

    private static let maxNoncesListed: Int = 100
    private static let maxNoncesTraced: Int = 10
    private static let maxTransactionsFromLogs: Int = 200

    private let session: ChainSession
    private let reader: ActivityReader
    /// Every transaction that was read with its receipt.
    private(set) var activities: [Hash: Activity] = [:]
    /// The used nonces that none of `activities` accounts for.
    private(set) var openNonces: [Address: [UInt64: StateRules.OpenNonce]] = [:]
    /// The payments that were drafted at the open nonces.
    private(set) var unreadDrafts: [Payment] = []

    init(_ session: ChainSession, reader: ActivityReader) {
        self.session = session
        self.reader = reader
    }

    /// Looks for our own transactions by their hashes, and for the rest by bisecting the nonce.
    mutating func trace(_ spans: [StateSpan]) throws {
        let books: Books = Books(session)
        for span in spans {
            let seen: [UInt64: Hash] = try books.nonceUses.uses(of: span.nonces, by: span.address)
            let drafts: [Payment] = try PaymentTable(session.store).payments(
                of: span.address, nonces: span.nonces, on: books.chainID
            )
            .filter { seen[$0.nonce] == nil }
            var open: [UInt64: StateRules.OpenNonce] = Dictionary(keepingFirst: drafts.map { ($0.nonce, .unverified) })
            let undrafted: [UInt64] = Array(
                span.nonces.lazy.filter { [open] in seen[$0] == nil && open[$0] == nil }.prefix(Self.maxNoncesListed))
            for nonce in undrafted { open[nonce] = .foreign }
            openNonces[span.address] = open
            unreadDrafts += drafts
        }
        let hashes: [Hash] = unreadDrafts.flatMap(\.attempts).compactMap(\.hash).distinct
        var found: [BlockTransaction] = try attempt { try reader.minedTransactions(hashes) } ?? []
        found += try attempt { try bisect(spans, besides: found) } ?? []
        for transaction in found where openNonces[transaction.listed.sender]?[transaction.listed.nonce] != nil {
            let isOurs: Bool = try PaymentTable(session.store).draft(behind: transaction.listed) != nil
            openNonces[transaction.listed.sender]?[transaction.listed.nonce] = isOurs ? .ours : .foreign
        }
        try read { found }
    }

    /// Reads the receipts of the transactions that `find` gives.
    mutating func read(_ find: () throws -> [BlockTransaction]) throws {
        add(try attempt { try reader.activities(of: find()) } ?? [])
    }

    /// Looks in the logs for what took from these holdings.
    mutating func searchLogs(of holdings: [BalanceKey], after block: UInt64) throws -> LogSearch {
        let owners: [Address] = holdings.map(\.address).distinct
        let contracts: [Address] =
            holdings.map { $0.asset.contract ?? TokenEvent.coinLogger }.distinct + [Permit2.address]
        let budget = LogBudget(requests: 40, seconds: 30)
        let safes: [Address] = owners.filter { reader.safes.watched[$0] != nil }
        let logs = LogReader(session, knownContracts: contracts, safes: safes, searchesAll: false, budget: budget)
        var takings: [Hash: UInt64] = [:]
        var next: UInt64 = block + 1
        while next <= reader.head.number, takings.count < Self.maxTransactionsFromLogs {
            let blocks: ClosedRange<UInt64> = next...reader.head.number
            guard case .served(let found, let last) = try attempt({ try logs.firstPage(naming: owners, in: blocks) })
            else { break }
            for log in found where log.takes(from: owners) || reader.safeLog(log)?.isAction == true {
                takings[log.transaction] = log.block
            }
            next = last.number + 1
        }
        let unread: [Hash: UInt64] = takings.filter { activities[$0.key] == nil }
        let oldest: [(Hash, UInt64)] = unread.sorted { $0.value < $1.value }.prefix(Self.maxTransactionsFromLogs)
            .map { ($0.key, $0.value) }
        try read { [reader] in try reader.transactions(in: Dictionary(keepingFirst: oldest)) }
        guard unread.keys.allSatisfy({ activities[$0] != nil }) else { return .failed }
        if next > reader.head.number { return .complete }
        let wasServed: Bool = next > block + 1
        return wasServed && budget.isSpent ? .unfinished : .failed
    }

    private mutating func add(_ found: [Activity]) {
        for activity in found {
            activities[activity.hash] = activity
            guard let listed = activity.executed?.transaction.listed else { continue }
            openNonces[listed.sender]?[listed.nonce] = nil
        }
        unreadDrafts.removeAll { [openNonces] in openNonces[$0.sender]?[$0.nonce] == nil }
    }

    /// The foreign nonces go first, since their alarms are about to go out.
    private func bisect(_ spans: [StateSpan], besides found: [BlockTransaction]) throws -> [BlockTransaction] {
        let located = Set(found.map { NonceKey($0.listed.nonce, of: $0.listed.sender, on: session.network.chainID) })
        let missing: [(nonceKey: NonceKey, rank: Int)] = openNonces.flatMap { address, nonces in
            nonces.map { (NonceKey($0, of: address, on: session.network.chainID), $1 == .foreign ? 0 : 1) }
        }.filter { !located.contains($0.nonceKey) }
        let wanted: [NonceKey] = missing.sorted { ($0.rank, $0.nonceKey.nonce) < ($1.rank, $1.nonceKey.nonce) }
            .prefix(Self.maxNoncesTraced).map(\.nonceKey)
        let narrowed: [StateSpan] = try Bisector(session).narrow(spans) { span in
            wanted.contains { $0.sender == span.address && span.nonces.contains($0.nonce) }
        }
        let blocks: [UInt64] = narrowed.filter { $0.blocks.count == 1 }.map(\.first).distinct
        return try reader.contents(of: blocks).flatMap(\.transactions).filter { transaction in
            let nonceKey = NonceKey(
                transaction.listed.nonce, of: transaction.listed.sender, on: session.network.chainID)
            return openNonces[nonceKey.sender]?[nonceKey.nonce] != nil && !located.contains(nonceKey)
        }
    }

    /// Nil if the servers fail. One of several nodes behind a URL may lag for a moment, so that gets a second try.
    func attempt<Value>(isRetry: Bool = false, _ read: () throws -> Value) throws -> Value? {
        do {
            return try unlessServerFails(read)
        } catch is ChainMoved {
            return isRetry ? nil : try attempt(isRetry: true, read)
        }
    }
}

extension PlacedLog {
    /// Whether it moves or promises something of one of the owners.
    fileprivate func takes(from owners: [Address]) -> Bool {
        if let payment = InternalPayment(loggedIn: self) { return owners.contains(payment.sender) }
        return TokenEvent.all(in: log).contains { owners.contains($0.from) && $0.amount > 0 }
    }
}
