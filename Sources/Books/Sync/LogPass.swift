import Accounts
import Codecs
import Ethereum
import Failures
import Node
import Payments

/// Reads the watched addresses' logs into the books, up to the head. Each range is stored with its cursors, so a pass
/// can be killed at any point.
struct LogPass {
    private let catchUp: CatchUp
    private let logs: LogReader
    private let cursors: LogCursorTable

    private var session: ChainSession { catchUp.session }
    private var reader: ActivityReader { catchUp.reader }

    init(_ catchUp: CatchUp) throws {
        self.catchUp = catchUp
        logs = try LogReader(catchUp.session, safes: Array(catchUp.reader.safes.watched.keys))
        cursors = LogCursorTable(Books(catchUp.session))
    }

    /// Returns what the node withholds.
    func run() throws -> [SyncGap] {
        if catchUp.options.isThorough { try reopenWithheldBlocks() }
        var next: [Address: UInt64] = try cursors.nextBlocks().filter { catchUp.addresses.contains($0.key) }
        var gaps: [SyncGap] = []
        while let (blocks, addresses) = next.nextStretch(upTo: reader.head.number) {
            session.observer.progress("Reading the logs of block \(blocks.lowerBound) of \(reader.head.number)")
            let end: UInt64
            switch try logs.firstPage(naming: addresses, in: blocks) {
            case .served(let found, let last):
                end = last.number
                try book(found, for: addresses, upTo: last)
            case .withheld(let last, let reason):
                end = last
                gaps.append(.logsWithheld(blocks.lowerBound...last, reason: reason))
                try cursors.advance(addresses, to: last + 1, withheldFrom: blocks.lowerBound)
            }
            for address in addresses { next[address] = end + 1 }
            try catchUp.betweenSteps()
        }
        return gaps + (logs.isByContract ? [.logsByContract] : [])
    }

    /// Logs that were withheld are read after all, once a node serves them.
    private func reopenWithheldBlocks() throws {
        for (block, group) in Dictionary(grouping: try cursors.firstWithheld(), by: \.value) {
            let page: LogPage? = try unlessPruned {
                try logs.firstPage(naming: [group[0].key], in: block...block)
            }
            guard case .served = page else { continue }
            try Books(session).database.transaction {
                for (address, _) in group { try cursors.restart(address, at: block) }
            }
        }
    }

    private func book(_ found: [PlacedLog], for addresses: [Address], upTo last: BlockRef) throws {
        let activities: [Activity] = try activities(in: found, of: Set(addresses))
        if activities.isEmpty, last != reader.head { try reader.requireSameHead() }
        try catchUp.book(activities, for: Set(addresses)) {
            try BlockTable(Books(session)).remember(last)
            try cursors.advance(addresses, to: last.number + 1)
        }
    }

    private func activities(in found: [PlacedLog], of addresses: Set<Address>) throws -> [Activity] {
        let traced: [PlacedLog] = try found.filter { try needsItsTransaction($0, for: addresses) }
        var transactions: [BlockTransaction] = []
        do {
            transactions = try reader.transactions(
                in: Dictionary(keepingFirst: traced.map { ($0.transaction, $0.block) }))
            return try reader.activities(of: transactions, logs: found)
        } catch let failure as Failure where failure.isAboutServer {
            // The logs alone show a loss, and no failure may keep that from being an alarm.
            let drafted = Set(
                try transactions.filter { try PaymentTable(session.store).draft(behind: $0.listed) != nil }.map(
                    \.listed.hash))
            // A Safe's own log says whether its transaction was ours, whoever sent it.
            let ofSafes = Set(traced.filter { reader.safeLog($0)?.isAction == true }.map(\.transaction))
            let foreign: [PlacedLog] = try traced.filter {
                try ofSafes.contains($0.transaction) || (!drafted.contains($0.transaction) && !isOurs($0))
            }
            let activities: [Activity] = try reader.activities(of: [], logs: foreign)
            try reader.requireSameHead()
            try catchUp.inspector.inspect(activities, for: addresses)
            throw failure
        }
    }

    /// A log does not say who sent its transaction, what that cost, or whether its coin was the transaction's own value.
    private func needsItsTransaction(_ log: PlacedLog, for addresses: Set<Address>) throws -> Bool {
        if log.log.contract == TokenEvent.coinLogger || reader.safeLog(log) != nil { return true }
        let isTaking: Bool = TokenEvent.all(in: log.log).contains {
            addresses.contains($0.from) && catchUp.inspector.isGuarded($0)
        }
        return try isTaking || isOurs(log)
    }

    private func isOurs(_ log: PlacedLog) throws -> Bool {
        try NonceUseTable(session.store, on: session.network.chainID).hasNonceUse(in: log.transaction)
            || !PaymentTable(session.store).payments(withHash: log.transaction).isEmpty
    }
}
