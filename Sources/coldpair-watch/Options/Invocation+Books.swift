import Accounts
import Codecs
import Database
import Platform
import Prices
import Reports
import Terminal

extension Option {
    static let since = Option("--since", "D", help: "From this date in UTC: 2026-03-01, 2026-03 or 2026")
    static let until = Option("--until", "D", help: "Up to the end of this date")
    static let currency = Option("--currency", "CODE", help: "Also give values in this currency, such as USD or EUR")
    static let allNetworks = Option("--all-networks", help: "On the chosen network and each that you added")
    static let csv = Option("--csv", help: "Write CSV for a spreadsheet")
    static let bom = Option("--bom", help: "Start the CSV with the mark by which Excel knows UTF-8")
    static let html = Option("--html", "FILE", help: "Write one page to print or send")
}

extension Invocation {
    func period() throws -> Period {
        try Period(since: value(.since, Period.init(parsing:)), until: value(.until, Period.init(parsing:)))
    }

    func currency() throws -> Currency? { try value(.currency, Currency.init(parsing:)) }

    /// The network in use, or with `--all-networks` each one. There is always at least one.
    func networks(in store: Store) throws -> [Network] {
        try refuse(.allNetworks, with: .network)
        let all: [Network] = has(.allNetworks) ? try NetworkTable(store).networksInUse() : []
        return all.isEmpty ? [try network(in: store)] : all
    }

    /// A total that leaves out a network, which the person did not rule out, must not pass for the whole.
    func noteOtherNetworks(than shown: [Network], in store: Store) throws {
        let others: [Network] = try NetworkTable(store).networksInUse().filter { other in
            !shown.contains { $0.chainID == other.chainID }
        }
        guard !has(.network), !others.isEmpty else { return }
        console.note(
            "This is \(shown[0].name) alone. --all-networks adds \(others.map(\.name).joined(separator: ", ")).")
    }

    /// Returns false if no CSV was asked for.
    func writeCSV(_ fill: (BufferedWriter) throws -> Void) throws -> Bool {
        guard has(.csv) || has(.csvOut) else { return false }
        try writeOut(askedBy: .csv, fill)
        return true
    }

    /// Writes to `--out`, or else to standard output, which `--json` must then leave to `option`.
    func writeOut(askedBy option: Option, _ fill: (BufferedWriter) throws -> Void) throws {
        func marked(_ writer: BufferedWriter) throws {
            if has(.bom) { try writer.write("\u{feff}") }
            try fill(writer)
        }

        if let path = value(.csvOut) { return try write(path, marked) }
        try refuse(option, with: .json)
        try BufferedWriter.toStandardOutput(marked)
    }

    func write(_ path: String, _ fill: (BufferedWriter) throws -> Void) throws {
        try checkOutput(path)
        try Files.write(path, access: .everyone, replacing: has(.force)) { try BufferedWriter.to($0, fill) }
        try console.result(["file": path], saying: "Wrote \(path).")
    }
}
