import Failures

/// A column that a kind of sheet can have.
public protocol SheetColumn: CaseIterable, Hashable, Sendable, RawRepresentable<String> {
    /// What headers call it, in lower case with nothing between the words.
    var names: [String] { get }
    var isRequired: Bool { get }
    /// The columns of a file with no header, judged by its first row.
    static func order(judgingBy cells: [String]) -> [Self]
    /// The column under each of a header's `names`, or nil where one means nothing to us.
    static func columns(named names: [String]) -> [Self?]
    /// What to do about a header that lacks this column and has these `names`.
    func remedy(forMissingAmong names: [String]) -> Remedy?
}

extension SheetColumn {
    public init?(named name: String) {
        guard let column = Self.allCases.first(where: { $0.names.contains(name) }) else { return nil }
        self = column
    }

    public static func columns(named names: [String]) -> [Self?] { names.map(Self.init(named:)) }
    public func remedy(forMissingAmong names: [String]) -> Remedy? { nil }
}

/// A table as people save it: any separator, a title above the header, columns in any order, or no header at all.
public struct Sheet<Column: SheetColumn> {
    public struct Row {
        fileprivate let source: CSV.Row
        fileprivate let places: [Column: Int]
        fileprivate let width: Int

        public var line: Int { source.line }

        /// Nil if the cell is empty or absent.
        public subscript(column: Column) -> String? { places[column].flatMap(cell) }

        /// Nil for plain text, which is all that a text file has.
        public func kind(of column: Column) -> CellKind? { places[column].flatMap { source.kinds[$0] } }

        /// Whether it has more cells than there are columns, be they empty.
        public var isOverlong: Bool { source.cells.count > width }

        public func cell(after column: Column) -> String? { places[column].flatMap { cell(at: $0 + 1) } }

        public func cell(at place: Int) -> String? {
            guard place < source.cells.count, !source.cells[place].isEmpty else { return nil }
            return Sheet.withoutFormulaGuard(source.cells[place])
        }

        public func required(_ column: Column) throws -> String {
            guard let cell = self[column] else {
                throw Failure(.malformed, "\"\(column.rawValue)\" is empty", next: "Fill it in")
            }
            return cell
        }

        /// Refuses a row whose cells may not be what the person sees.
        public func requireIntact() throws {
            guard source.cells.dropFirst(width).allSatisfy(\.isEmpty) else {
                throw Failure(
                    .malformed, "it has more cells than there are columns",
                    next: "Put quotes around a cell that holds a comma")
            }
            guard !source.isHidden else {
                throw Failure(.ambiguous, "it is hidden or filtered out", next: "Show the row, or delete it")
            }
            for column in Column.allCases where !source.kinds.isEmpty {
                if let failure = kind(of: column)?.failure(in: column.rawValue, holding: self[column] ?? "") {
                    throw failure
                }
            }
        }
    }

    /// The separator is nil for a workbook.
    public let separator: Unicode.Scalar?
    private let columns: [Column?]
    /// The columns that mean nothing to us, less those that were to be ignored. A heading may be empty.
    public let unknownColumns: [(place: Int, heading: String)]
    /// The headings of the columns in use, as they are written.
    public let headings: [Column: String]
    /// The rows above the table, which are passed over.
    public let titles: [CSV.Row]
    public let rows: [Row]
    /// What was passed over, for the person to hear of.
    public let remarks: [String]

    /// The columns under the `ignored` headings are passed over, whatever they hold.
    public init(_ source: SheetSource, ignoring ignored: [String] = []) throws {
        let layout = try SheetLayout<Column>(of: source, ignoring: ignored)
        try Limit.requests.check(layout.body.count)
        separator = layout.separator
        columns = layout.columns
        unknownColumns = layout.unknownColumns
        remarks = layout.remarks
        titles = layout.titles
        let places: [Column: Int] = Dictionary(
            layout.columns.enumerated().compactMap { place, column in column.map { ($0, place) } },
            uniquingKeysWith: min)
        headings = layout.header.isEmpty ? [:] : places.mapValues { layout.header[$0] }
        rows = layout.body.map { Row(source: $0, places: places, width: layout.columns.count) }
    }

    public func has(_ column: Column) -> Bool { columns.contains(column) }
    public func column(after column: Column) -> Column? { columns.drop { $0 != column }.dropFirst().first ?? nil }

    /// Reads every row, and reports all the bad ones at once.
    public func read<Value>(_ read: (Row) throws -> Value) throws -> [Value] {
        var problems: [SheetProblem] = []
        let values: [Value] = try rows.compactMap { row in
            try problems.noting(at: row.line) {
                try row.requireIntact()
                return try read(row)
            }
        }
        try problems.refuse()
        return values
    }

    /// The apostrophe that keeps a spreadsheet from running a cell is not part of it.
    private static func withoutFormulaGuard(_ cell: String) -> String {
        cell.first == "'" && (cell.dropFirst().first.map("=+-@".contains) == true || cell.hasPrefix("'0x"))
            ? String(cell.dropFirst()) : cell
    }
}
