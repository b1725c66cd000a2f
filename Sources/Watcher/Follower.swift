import Accounts
import Alarms
import Books
import Codecs
import Ethereum
import Failures
import Node
import Platform

/// Syncs at each new block until the process is stopped. No failure of a node or of the disk ends it.
package struct Follower {
    private static let millisecondsBetweenThoroughSyncs: Int = 3_600_000

    private let outbox: AlarmOutbox
    private let intervalSeconds: Int
    private let connect: () throws -> ChainSession
    private let note: (String) -> Void
    private let reportGap: (SyncGap) -> Void
    private var options: SyncOptions
    private var outage: OutageWatch
    private var synced: BlockRef?
    private var trouble: Failure?
    private var reportedGaps: Set<String> = []
    private var nextThoroughSync: Int = 0

    /// `connect` opens the home, which is done anew while the disk is too full to share the database.
    package init(
        options: SyncOptions, intervalSeconds: Int, outbox: AlarmOutbox, outage: OutageWatch,
        connect: @escaping () throws -> ChainSession, note: @escaping (String) -> Void,
        reportGap: @escaping (SyncGap) -> Void
    ) {
        self.options = options
        self.intervalSeconds = intervalSeconds
        self.outbox = outbox
        self.outage = outage
        self.connect = connect
        self.note = note
        self.reportGap = reportGap
    }

    package mutating func run() throws -> Never {
        var kept: ChainSession?
        while true {
            kept = try round(with: kept ?? connect())
            Clock.sleep(milliseconds: 1000 * intervalSeconds)
        }
    }

    /// Returns the session if it can be kept for the next round.
    private mutating func round(with session: ChainSession) throws -> ChainSession? {
        let outcome: Result<Void, any Error> = Result { try syncIfDue(session) }
        let undelivered: Int = try outbox.send(from: Books(session))
        try outbox.finishReporting(in: Books(session))
        if undelivered > 0 { session.observer.warn(AlarmOutbox.failureNote(for: undelivered)) }
        do {
            try outcome.get()
        } catch let failure as Failure where failure.isAboutServer || failure.isAboutStorage {
            if failure != trouble { session.observer.warn("\(failure.cause). Trying again until it works.") }
            trouble = failure
        }
        try outage.reportIfDue(trouble: trouble, lastBlock: synced?.number, on: session)
        return session.store.isExclusive ? nil : session
    }

    private mutating func syncIfDue(_ session: ChainSession) throws {
        guard try trouble != nil || synced != session.node.ask(.head) else { return }
        options.isThorough = Clock.monotonicMilliseconds >= nextThoroughSync
        let result: SyncResult = try Synchronizer(session).sync(options, outbox: outbox)
        if options.isThorough {
            nextThoroughSync = Clock.monotonicMilliseconds + Self.millisecondsBetweenThoroughSyncs
        }
        if synced == nil || trouble != nil { note("Watching, at block \(result.head.number).") }
        for gap in result.gaps where reportedGaps.insert(gap.code).inserted { reportGap(gap) }
        if result.head != synced { outage.noteSight() }
        (synced, trouble, options.fromBlock) = (result.head, nil, nil)
    }
}
