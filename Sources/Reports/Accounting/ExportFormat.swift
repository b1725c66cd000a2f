import Failures

/// The books in the form that another program reads. Gains and tax are left to that program.
package enum ExportFormat: String, CaseIterable, Sendable {
    case koinly
    case xero
    case hledger
    case beancount

    package var isCSV: Bool { self == .koinly || self == .xero }

    /// Refuses a report that the format cannot hold, before anything is written.
    package func check(_ report: HistoryReport) throws {
        guard self == .xero, report.currency == nil else { return }
        throw Failure(
            .usage, "a bank statement for Xero is in one currency", next: "Name it, as in \(option: "currency EUR")")
    }

    package func write(_ report: HistoryReport, to writer: BufferedWriter) throws {
        switch self {
        case .koinly: try KoinlyExport(report: report).write(to: writer)
        case .xero: try XeroExport(report: report).write(to: writer)
        case .hledger: try LedgerExport(report, syntax: HledgerSyntax()).write(to: writer)
        case .beancount: try LedgerExport(report, syntax: BeancountSyntax()).write(to: writer)
        }
    }
}
