import Accounts
import Books
import Codecs
import Database
import Failures
import Reports
import Terminal

extension Option {
    fileprivate static let all = Option("--all", help: "Also show address poisoning and tokens that are not added")
    fileprivate static let contact = Option("--contact", "NAME", help: "Only the entries with this contact or address")
    fileprivate static let format = Option(
        "--format", "F", choices: ExportFormat.choices,
        help: "Write the books for other software: \(ExportFormat.choices.joined(separator: ", "))")
    fileprivate static let category = Option("--category", "C", help: "Such as Payroll or Office:Rent; '' takes it off")
    fileprivate static let labelMemo = Option(
        "--memo", "M", help: "Shown in place of the draft's memo; '' takes it off")
}

extension Command {
    static let history = Command(
        "history", ["[WALLET]"], summary: "List the movements that `sync` has read, oldest first",
        options: [.since, .until, .currency, .contact, .allNetworks, .all, .csv, .format, .csvOut, .bom, .force],
        example: "savings --since 2026-01 --csv"
    ) { invocation in
        try invocation.refuse(.format, with: .csv, .all)
        let format: ExportFormat? = try invocation.choice(.format)
        if format?.isCSV == false { try invocation.refuse(.format, with: .bom) }
        let report: HistoryReport = try invocation.historyReport()
        try format?.check(report)
        for sentence in report.coverage { invocation.console.note(sentence) }
        if let format {
            try invocation.writeOut(askedBy: .format) { try format.write(report, to: $0) }
        } else if try !invocation.writeCSV(HistoryCSV(report).write) {
            try BufferedWriter.toStandardOutput {
                try invocation.console.isJSON ? report.writeJSON(to: $0) : report.writeText(to: $0)
            }
        }
        report.warnings.forEach(invocation.console.warn)
    }

    static let statement = Command(
        "statement", ["[WALLET]"], summary: "Show opening, in, out, fees and closing for a period, with its entries",
        options: [.since, .until, .currency, .allNetworks, .csv, .csvOut, .bom, .html, .force],
        example: "savings --since 2026 --until 2026 --html statement.html"
    ) { invocation in
        try invocation.refuse(.html, with: .csv, .csvOut)
        let history: HistoryReport = try invocation.historyReport()
        let isText: Bool = ![.html, .csv, .csvOut, .json].contains(where: invocation.has)
        for sentence in history.coverage where !isText { invocation.console.note(sentence) }
        let report = try StatementReport(history)
        if let path = invocation.value(.html) {
            try invocation.write(path, StatementPage(report).write)
        } else if try !invocation.writeCSV(report.writeCSV) {
            try BufferedWriter.toStandardOutput { try isText ? report.writeText(to: $0) : report.writeJSON(to: $0) }
        }
        history.warnings.forEach(invocation.console.warn)
    }

    static let label = Command(
        "label", ["REF"], summary: "Give a category or a memo to an entry, a transaction or a batch in the books",
        options: [.category, .labelMemo], example: "2026-12 --category Payroll"
    ) { invocation in
        let label = Label(category: invocation.value(.category)?.trimmed, memo: invocation.value(.labelMemo)?.trimmed)
        guard label != Label() else {
            throw Failure(
                .usage, "there is nothing to note", next: "Add \(option: "category C") or \(option: "memo M")")
        }
        let store: Store = try invocation.store()
        let books = Books(store, on: try invocation.network(in: store))
        let entries: [EntryID] = try Labeler(books).label(invocation.arguments[0], with: label)
        try invocation.console.result(
            ["entries": entries, "category": label.category, "memo": label.memo],
            saying: "Labelled \(pluralized(entries.count, "entry", "entries")).")
    }
}

extension Invocation {
    fileprivate func historyReport() throws -> HistoryReport {
        let (period, currency) = (try period(), try currency())
        let store: Store = try store()
        let networks: [Network] = try networks(in: store)
        let scope = try HistoryScope(of: arguments.first, during: period, party: value(.contact), in: store)
        try noteOtherNetworks(than: networks, in: store)
        // A concurrent sync must not change the books between the totals and their entries.
        try store.database.execute(script: "BEGIN")
        let extracts: [BooksExtract] = try networks.map {
            try BooksExtract(Books(store, on: $0), scope: scope, currency: currency, isOneOfSeveral: networks.count > 1)
        }
        return HistoryReport(extracts, includesHidden: has(.all), console: console)
    }
}
