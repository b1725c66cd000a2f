import Failures

/// A column that a kind of sheet can have. In a file with no header they stand in the order of the cases.
package protocol SheetColumn: CaseIterable, Hashable, Sendable, RawRepresentable<String> {
    /// What headers call it, in lower case with nothing between the words.
    var names: [String] { get }
    var isRequired: Bool { get }
    /// The columns of a file with no header, judged by its first row.
    static func order(judgingBy cells: [String]) -> [Self]
}

/// A table as people save it: any separator, a title above the header, columns in any order, or no header at all.
package struct Sheet<Column: SheetColumn> {
    package struct Row {
        package let line: Int
        fileprivate let cells: [String]
        fileprivate let columns: [Column?]

        /// Nil if the cell is empty or absent.
        package subscript(column: Column) -> String? { columns.firstIndex(of: column).flatMap(cell) }

        /// Whether it has more cells than there are columns, be they empty.
        package var isOverlong: Bool { cells.count > columns.count }
        fileprivate var hasExtraCells: Bool { cells.dropFirst(columns.count).contains { !$0.isEmpty } }

        package func cell(after column: Column) -> String? {
            columns.firstIndex(of: column).flatMap { cell(at: $0 + 1) }
        }

        private func cell(at place: Int) -> String? {
            place < cells.count && !cells[place].isEmpty ? Sheet.withoutFormulaGuard(cells[place]) : nil
        }

        package func required(_ column: Column) throws -> String {
            guard let cell = self[column] else {
                throw Failure(.malformed, "\"\(column.rawValue)\" is empty", next: "Fill it in")
            }
            return cell
        }
    }

    package let separator: Unicode.Scalar
    private let columns: [Column?]
    package let rows: [Row]
    /// What was passed over, for the person to hear of.
    package let remarks: [String]

    package init(_ bytes: Bytes) throws {
        let layout = try SheetLayout<Column>(of: TextFile.text(from: bytes))
        try Limit.requests.check(layout.body.count)
        separator = layout.separator
        columns = layout.columns
        remarks = layout.remarks
        rows = layout.body.map { Row(line: $0.line, cells: $0.cells, columns: layout.columns) }
    }

    package func column(after column: Column) -> Column? { columns.drop { $0 != column }.dropFirst().first ?? nil }

    /// Reads every row, and reports all the bad ones at once.
    package func read<Value>(_ read: (Row) throws -> Value) throws -> [Value] {
        var values: [Value] = []
        var problems: [(line: Int, failure: Failure)] = []
        for row in rows {
            do {
                guard !row.hasExtraCells else { throw Self.extraCells }
                values.append(try read(row))
            } catch let failure as Failure where failure.code.exitStatus == 2 {
                problems.append((row.line, failure))
            }
        }
        guard let first = problems.first else { return values }
        let list: String = problems.map { "\nline \($0.line): \($0.failure.cause)" }.joined()
        let remedies: Remedy = Array(problems.map(\.failure.remedy).distinct.prefix(3)).asSentences
        throw Failure(
            first.failure.code, "\(pluralized(problems.count, "row is", "rows are")) wrong, so none was used:\(list)",
            next: remedies)
    }

    private static var extraCells: Failure {
        Failure(
            .malformed, "it has more cells than there are columns", next: "Put quotes around a cell that holds a comma")
    }

    /// The apostrophe that keeps a spreadsheet from running a cell is not part of it.
    private static func withoutFormulaGuard(_ cell: String) -> String {
        cell.first == "'" && (cell.dropFirst().first.map("=+-@".contains) == true || cell.hasPrefix("'0x"))
            ? String(cell.dropFirst()) : cell
    }
}
