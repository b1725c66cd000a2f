import Accounts
import Books
import Codecs
import Database
import Failures
import Platform
import Reports
import Terminal

extension Option {
    fileprivate static let since = Option("--since", "D", help: "From this date in UTC: 2026-03-01, 2026-03 or 2026")
    fileprivate static let until = Option("--until", "D", help: "Up to the end of this date")
    fileprivate static let all = Option("--all", help: "Also show address poisoning and tokens that are not added")
    static let csv = Option("--csv", help: "Write CSV for a spreadsheet")
    static let bom = Option("--bom", help: "Start the CSV with the mark by which Excel knows UTF-8")
    static let html = Option("--html", "FILE", help: "Write one page to print or send")
}

extension Command {
    static let history = Command(
        "history", ["[WALLET]"], summary: "List the movements that `sync` has read, oldest first",
        options: [.since, .until, .all, .csv, .csvOut, .bom, .force], example: "savings --since 2026-01 --csv"
    ) { invocation in
        let report: HistoryReport = try invocation.historyReport(includingHidden: invocation.has(.all))
        if try !invocation.writeCSV(report.writeCSV) {
            try BufferedWriter.toStandardOutput {
                try invocation.console.isJSON ? report.writeJSON(to: $0) : report.writeText(to: $0)
            }
        }
    }

    static let statement = Command(
        "statement", ["[WALLET]"], summary: "Show opening, in, out, fees and closing for a period, with its entries",
        options: [.since, .until, .csv, .csvOut, .bom, .html, .force],
        example: "savings --since 2026 --until 2026 --html statement.html"
    ) { invocation in
        try invocation.refuse(.html, with: .csv, .csvOut)
        let report = try StatementReport(invocation.historyReport(includingHidden: false))
        if let path = invocation.value(.html) {
            try invocation.write(path, StatementPage(report).write)
        } else if try !invocation.writeCSV(report.writeCSV) {
            try BufferedWriter.toStandardOutput {
                try invocation.console.isJSON ? report.writeJSON(to: $0) : report.writeText(to: $0)
            }
        }
    }
}

extension Invocation {
    fileprivate func historyReport(includingHidden: Bool) throws -> HistoryReport {
        let period = try Period(
            since: value(.since, Period.init(parsing:)), until: value(.until, Period.init(parsing:)))
        let store: Store = try store()
        let books = Books(store, on: try network(in: store))
        let accounts: [Account] = try AccountTable(store).accounts(arguments.first)
        // A concurrent sync must not change the books between the totals and their entries.
        try store.database.execute(script: "BEGIN")
        let coverage: Coverage? = try CursorTable(books).coverage(of: accounts)
        console.note(coverage?.text ?? "Some addresses have not been read yet. Run `coldpair-watch sync`.")
        return HistoryReport(
            books: books, accounts: accounts, period: period, includesHidden: includingHidden, coverage: coverage,
            console: console)
    }

    /// Returns false if no CSV was asked for.
    func writeCSV(_ fill: (BufferedWriter) throws -> Void) throws -> Bool {
        func marked(_ writer: BufferedWriter) throws {
            if has(.bom) { try writer.write("\u{feff}") }
            try fill(writer)
        }

        if let path = value(.csvOut) {
            try write(path, marked)
        } else if has(.csv) {
            try refuse(.csv, with: .json)
            try BufferedWriter.toStandardOutput(marked)
        }
        return has(.csv) || has(.csvOut)
    }

    func write(_ path: String, _ fill: (BufferedWriter) throws -> Void) throws {
        try checkOutput(path)
        try Files.write(path, access: .everyone, replacing: has(.force)) { try BufferedWriter.to($0, fill) }
        try console.result(["file": path], saying: "Wrote \(path).")
    }
}
