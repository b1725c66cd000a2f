import Accounts
import Alarms
import Books
import Codecs
import Database
import Ethereum
import Failures
import Node
import Platform
import Terminal
import Watcher

extension Option {
    static let fromBlock = Option(
        "--from-block", "N", help: "Read from this block, not from where each address was added or left off")
    fileprivate static let fromDate = Option(
        "--since", "D", help: "The same from a date in UTC: 2026-03-01, 2026-03 or 2026")
    static let skipScan = Option(
        "--skip-scan", help: "Leave unexplained what only reading a run of full blocks would find")
    static let fullScan = Option("--full-scan", help: "Read every block in full, even where all adds up")
    fileprivate static let follow = Option("--follow", help: "Go on watching until stopped, through node outages")
    fileprivate static let interval = Option("--interval", "SECONDS", help: "How often --follow looks (default: 4)")
    fileprivate static let onAlarm = Option(
        "--on-alarm", "CMD", help: "A shell command that gets each alarm as JSON on standard input")
    fileprivate static let onOutage = Option(
        "--on-outage", "CMD", help: "A shell command that hears, as JSON, when --follow has been blind for a while")
    fileprivate static let outageAfter = Option(
        "--outage-after", "SECONDS", help: "How long --follow may be blind before that is an outage (default: 300)")
}

extension Command {
    static let sync = Command(
        "sync", summary: "Read the chain into the books, and raise an alarm for a theft",
        options: [.fromBlock, .fromDate, .skipScan, .fullScan, .follow, .interval, .onAlarm, .onOutage, .outageAfter],
        example: "--from-block 0"
    ) { invocation in
        let console: Console = invocation.console
        let options: SyncOptions = try invocation.syncOptions()
        let interval: Int = try invocation.seconds(.interval) ?? 4
        let outage: OutageWatch = try invocation.outageWatch()
        let outbox = AlarmOutbox(command: try invocation.shellCommand(.onAlarm)) { alarms in
            console.note(alarms.flatMap { $0.lines(console.layout) })
        }
        guard invocation.has(.follow) else { return try invocation.syncOnce(options, outbox: outbox) }
        var follower = Follower(
            options: options, intervalSeconds: interval, outbox: outbox, outage: outage,
            connect: invocation.sessionEvenOnFullDisk, note: { console.note($0) },
            reportGap: { console.warn($0.message) })
        try follower.run()
    }
}

extension Invocation {
    func syncOptions() throws -> SyncOptions {
        try refuse(.skipScan, with: .fullScan)
        try refuse(.fromBlock, with: .fromDate)
        let dated: UInt64? = try value(.fromDate, Period.init(parsing:)).map {
            try BlockSearch(session()).firstBlock(since: $0.start)
        }
        return SyncOptions(
            fromBlock: try dated ?? number(.fromBlock, in: 0...UInt64.largestCount),
            blockScan: has(.skipScan) ? .none : has(.fullScan) ? .all : .asNeeded)
    }

    fileprivate func outageWatch() throws -> OutageWatch {
        guard has(.follow) || (value(.onOutage) == nil && value(.outageAfter) == nil) else {
            throw Failure(
                .usage, "only --follow has outages: a single sync that fails exits with 1", next: "Add --follow")
        }
        return OutageWatch(command: try shellCommand(.onOutage), afterSeconds: try seconds(.outageAfter) ?? 300)
    }

    fileprivate func seconds(_ option: Option) throws -> Int? {
        try number(option, in: UInt(1)...86400).map { Int($0) }
    }

    fileprivate func shellCommand(_ option: Option) throws -> ShellCommand? {
        guard value(option)?.trimmed != "" else {
            throw Failure(.usage, "\(option.name) is empty, so nobody would hear of it", next: "Give a command")
        }
        return value(option).map(ShellCommand.init)
    }

    fileprivate func sessionEvenOnFullDisk() throws -> ChainSession {
        try sessions(store(evenOnFullDisk: true)).current()
    }

    /// An alarm outranks any failure that follows it.
    fileprivate func syncOnce(_ options: SyncOptions, outbox: AlarmOutbox) throws {
        let session: ChainSession = try sessionEvenOnFullDisk()
        let outcome: Result<SyncResult, any Error> = Result { try Synchronizer(session).sync(options, outbox: outbox) }
        let undelivered: Int = try outbox.sendPatiently(from: Books(session))
        if undelivered > 0 { console.warn(AlarmOutbox.failureNote(for: undelivered)) }
        let alarms: [Alarm] = try outbox.finishReporting(in: Books(session))
        guard let first = alarms.first else { return try report(outcome.get(), of: session, alarms: [], error: [:]) }
        let error: JSON = .error(.alarm, first.message)
        switch outcome {
        case .success(let result):
            try report(result, of: session, alarms: alarms, error: error)
        case .failure(let failure):
            console.warn("The sync did not finish: \((failure as? Failure)?.message ?? "\(failure)")")
            try console.result(error.merging(["alarms": alarms]), [])
        }
        throw Reported(.alarm)
    }

    private func report(_ result: SyncResult, of session: ChainSession, alarms: [Alarm], error: JSON) throws {
        let unexplained: [Unexplained] = try History(Books(session), HistoryScope(in: session.store)).unexplained
        for gap in result.gaps { console.warn(gap.message) }
        let standing: Int = try AlarmTable(session.store).standing().count
        if standing > 0 {
            console.warn("\(pluralized(standing, "alarm stands", "alarms stand")). See `coldpair-watch alarm list`.")
        }
        let block: UInt64 = result.head.number
        let object: JSON = [
            "block": block, "unexplained": unexplained, "alarms": alarms, "notRead": result.gaps.map(\.json),
        ]
        try console.result(
            object.merging(error),
            ["Read \(session.network.name) up to block \(block)."] + unexplained.lines(console.layout))
    }
}
