import Codecs
import Ethereum
import Failures
import Platform
import Review
import Terminal
import Vault

extension Command {
    static let log = Command(
        "log", summary: "List what was signed",
        options: [.sender, .recipient, .chainID, .reference, .since, .until, .last, .changes, .csv],
        example: "--since 2026-01-01 --csv"
    ) { invocation in
        try invocation.refuse(.csv, with: .json)
        let filter = JournalFilter(
            includesChanges: invocation.has(.changes), from: try invocation.value(.sender, Address.init(parsing:)),
            party: try invocation.value(.recipient, Address.init(parsing:)), chainID: try invocation.chainID(),
            reference: invocation.value(.reference), since: try invocation.value(.since, Period.init(parsingBound:)),
            until: try invocation.value(.until, Period.init(parsingBound:)))
        let last: UInt32 = try invocation.number(.last, in: 1...UInt32.max) ?? .max
        let snapshot: Snapshot? = try invocation.snapshotToShow()
        let entries: [JournalEntry] = try snapshot?.journal.entries() ?? []
        let report = LogReport(
            entries: entries.enumerated().filter { filter.passes($1) }.suffix(Int(last)).map { ($0 + 1, $1) },
            directory: (snapshot?.manifest.trust ?? Trust()).directory)
        if invocation.has(.csv) { return try Descriptor.standardOutput.write(report.csv()) }
        try invocation.console.result(report.json(), report.lines(in: invocation.console.layout))
    }

    static let logVerify = Command(
        "log verify", summary: "Check the journal's chain, and with the password that it is this vault's"
    ) { invocation in
        var snapshot: Snapshot = try invocation.signerHome().requiredSnapshot()
        let canUnlock: Bool = invocation.has(.passwordFile) || TTY() != nil
        if canUnlock {
            snapshot = try invocation.unlock(snapshot).snapshot
        } else {
            invocation.console.warn("without the password, a journal that was forged along with the manifest passes.")
        }
        let signatures: Int = try snapshot.journal.entries().count { $0.signature != nil }
        let head: Journal.Head = try snapshot.journal.head()
        let counts: JSON = ["entries": head.count, "signatures": signatures, "counter": snapshot.manifest.counter]
        try invocation.console.result(
            counts.merging(["head": head.link, "authenticated": canUnlock]),
            saying: "The journal is whole: \(pluralized(head.count, "entry", "entries")) with "
                + "\(pluralized(signatures, "signature")), ending in \(head.link)")
    }
}

extension Option {
    fileprivate static let sender = Option("--from", "ADDRESS", help: "Only what this address signed")
    fileprivate static let recipient = Option("--to", "ADDRESS", help: "Only what pays, allows or calls this address")
    fileprivate static let reference = Option("--reference", "R", help: "Only requests that claimed this reference")
    fileprivate static let since = Option("--since", "DATE", help: "From this day on, in UTC, as 2026-01-31")
    fileprivate static let until = Option("--until", "DATE", help: "Up to and with this day")
    fileprivate static let last = Option("--last", "N", help: "Only the newest N")
    fileprivate static let changes = Option("--all", help: "List the changes to the vault too")
    fileprivate static let csv = Option("--csv", help: "Print CSV, with a row for each outflow")
}
