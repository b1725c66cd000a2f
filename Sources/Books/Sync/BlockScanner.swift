import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Reads whole blocks into the books, which is the dearest way to find a transaction.
struct BlockScanner {
    /// So many blocks are read without a word about their cost.
    static let shortRange: Int = 256
    private static let blocksPerStep: Int = 50

    let catchUp: CatchUp

    private var session: ChainSession { catchUp.session }
    private var reader: ActivityReader { catchUp.reader }

    /// Reads the spans' blocks in full, oldest first. Unless `keepingCursors`, all before a span is known to be read,
    /// and a scan that is stopped goes on where it was. A span is given up once it is no longer open.
    func scan(_ spans: [StateSpan], keepingCursors: Bool, while isOpen: (StateSpan) throws -> Bool = { _ in true })
        throws
    {
        var open: [StateSpan] = spans
        var next: UInt64 = 0
        announceCost(of: spans)
        while case let blocks = open.firstBlocks(from: next, atMost: Self.blocksPerStep), let last = blocks.last {
            session.observer.progress("Reading block \(blocks[0]) of \(reader.head.number)")
            let contents: [BlockContent] = try reader.contents(of: blocks)
            let addresses = Set(open.filter { $0.blocks.overlaps(blocks[0]...last) }.map(\.address))
            let withdrawals: [Movement] = session.network.withdrawsCoin ? contents.flatMap(\.withdrawalMovements) : []
            let activities: [Activity] = try activities(of: contents.flatMap(\.transactions))
            try catchUp.book(activities, withdrawals: withdrawals, for: addresses) {
                guard !keepingCursors, let stamp = contents.last?.stamp else { return }
                try catchUp.advanceCursors(of: addresses, past: stamp)
            }
            next = last + 1
            open.removeAll { $0.end.block < next }
            if !activities.isEmpty || !withdrawals.isEmpty { open = try open.filter(isOpen) }
            try catchUp.betweenSteps()
        }
    }

    private func activities(of transactions: [BlockTransaction]) throws -> [Activity] {
        do {
            return try reader.activities(of: transactions)
        } catch let failure as Failure where failure.isAboutServer {
            try catchUp.inspector.inspect(withoutReceipts: transactions)
            throw failure
        }
    }

    private func announceCost(of spans: [StateSpan]) {
        let count: Int = spans.blockCount
        guard count > Self.shortRange else { return }
        let requests: Int = count.dividedRoundingUp(by: ActivityReader.blocksPerRequest)
        session.observer.warn(
            "Up to \(count) blocks will be read in full, in \(requests) requests, to find what changed a balance or a "
                + "nonce. An explorer or a node with older state spares that, and --skip-scan leaves it unexplained.")
    }
}

extension Network {
    /// On Gnosis and its test network, the beacon chain's withdrawals pay GNO into the deposit contract.
    fileprivate var withdrawsCoin: Bool { chainID != 100 && chainID != 10200 }
}
