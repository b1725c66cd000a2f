import Codecs
import Ethereum
import Failures
import Node
import Platform
import Terminal
import Watcher

extension Option {
    fileprivate static let fromBlock = Option(
        "--from-block", "N", help: "Read from this block, not from where each address was added or left off")
    fileprivate static let follow = Option("--follow", help: "Go on watching until stopped, through node outages")
    fileprivate static let interval = Option("--interval", "SECONDS", help: "How often --follow looks (default: 4)")
    fileprivate static let onAlarm = Option(
        "--on-alarm", "CMD", help: "A shell command that gets each alarm as JSON on standard input")
}

extension Command {
    static let sync = Command(
        "sync", summary: "Read the chain into the books, and raise an alarm for what left with no draft",
        options: [.fromBlock, .follow, .interval, .onAlarm], example: "--from-block 0"
    ) { invocation in
        guard invocation.value(.onAlarm)?.trimmed != "" else {
            throw Failure(.usage, "--on-alarm is empty, so nobody would hear of an alarm", next: "Give a command")
        }
        let run = SyncRun(
            watcher: try invocation.watcher(), console: invocation.console,
            fromBlock: try invocation.number(.fromBlock, in: 0...UInt64.largestCount),
            hook: invocation.value(.onAlarm).map(ShellCommand.init))
        let seconds = Int(try invocation.number(.interval, in: UInt(1)...86400) ?? 4)
        try invocation.has(.follow) ? run.follow(everySeconds: seconds) : run.once()
    }
}

private struct SyncRun {
    private static let hookTries: Int = 4
    private static let secondsBetweenGapScans: Int = 3600

    let watcher: Watcher
    let console: Console
    let fromBlock: UInt64?
    let hook: ShellCommand?

    /// An alarm outranks any failure that follows it.
    func once() throws {
        let outcome = Result { try watcher.sync(fromBlock: fromBlock, scanningWallets: true) }
        let alarms: [Alarm] = try announceAlarms()
        for pause in 1...Self.hookTries {
            guard try !deliver(), pause < Self.hookTries else { break }
            Clock.sleep(milliseconds: 500 * pause)
        }
        guard let first = alarms.first else { return try report(outcome.get(), alarms: [], error: [:]) }
        let error: JSON = .error(.alarm, first.message)
        switch outcome {
        case .success(let head):
            try report(head, alarms: alarms, error: error)
        case .failure(let failure):
            console.warn("The sync did not finish: \((failure as? Failure)?.message ?? "\(failure)")")
            try console.result(error.merging(["alarms": alarms]), [])
        }
        throw Reported(.alarm)
    }

    func follow(everySeconds seconds: Int) throws {
        var (synced, trouble): (BlockStamp?, Failure?)
        var nextScan: Int = 0
        while true {
            do {
                if try trouble != nil || synced != watcher.node.ask(.head) {
                    let isScanDue: Bool = Clock.monotonicMilliseconds >= nextScan
                    let head: BlockStamp = try watcher.sync(
                        fromBlock: synced == nil ? fromBlock : nil, scanningWallets: isScanDue)
                    if isScanDue { nextScan = Clock.monotonicMilliseconds + 1000 * Self.secondsBetweenGapScans }
                    if synced == nil || trouble != nil { console.note("Watching, at block \(head.number).") }
                    (synced, trouble) = (head, nil)
                }
            } catch let failure as Failure where failure.isAboutServer || failure.code == .locked {
                if failure != trouble { console.warn("\(failure.cause). Trying again until it works.") }
                trouble = failure
            } catch {
                try announceAlarms()
                try deliver()
                throw error
            }
            try announceAlarms()
            try deliver()
            Clock.sleep(milliseconds: 1000 * seconds)
        }
    }

    /// Shows those that no sync has shown yet, such as those of one that was killed.
    @discardableResult
    private func announceAlarms() throws -> [Alarm] {
        let alarms: [Alarm] = try watcher.store.alarms(without: .reported, on: watcher.network.chainID)
        console.note(alarms.flatMap { $0.lines(console.layout) })
        if !alarms.isEmpty { try watcher.store.mark(alarms, as: .reported) }
        return alarms
    }

    /// Whether nothing is left to deliver.
    @discardableResult
    private func deliver() throws -> Bool {
        guard let hook, case let failed = try watcher.store.deliverAlarms(on: watcher.network.chainID, to: hook),
            failed > 0
        else { return true }
        console.warn("The --on-alarm command failed for \(counted(failed, "alarm")). It will be run again.")
        return false
    }

    private func report(_ head: BlockStamp, alarms: [Alarm], error: JSON) throws {
        let unexplained: [Unexplained] = try watcher.books.unexplained(of: watcher.store.accounts(nil))
        let standing: Int = try watcher.store.alarms().count
        if standing > 0 {
            console.warn("\(counted(standing, "alarm stands", "alarms stand")). See `coldpair-watch alarm list`.")
        }
        let object: JSON = ["block": head.number, "unexplained": unexplained, "alarms": alarms]
        try console.result(
            object.merging(error),
            ["Read \(watcher.network.name) up to block \(head.number)."] + unexplained.lines(console.layout))
    }
}
