import Codecs
import Failures

/// Gathers a workbook's cells into rows, under the limits of a text file. A few bytes of a workbook can stand for
/// a great many cells, so it is the cells and their text that are counted.
struct Grid {
    private var rows: [CSV.Row] = []
    private var cells: [Int: Cell] = [:]
    private var hiddenColumns: Set<Int> = []
    private var cellCount: Int = 0
    private var textCount: Int = 0

    /// Puts a cell in the current row. Columns count from 0.
    mutating func set(_ cell: Cell, at column: Int) throws {
        guard !cell.text.isEmpty || cell.kind != nil else { return }
        try Limit.columns.check(column + 1)
        try count(cells: 1)
        cells[column] = hiddenColumns.contains(column) ? Cell(text: cell.text, kind: .hidden) : cell
    }

    /// Both formats describe a worksheet's columns before its rows.
    mutating func hide(columns: Range<Int>) throws {
        let possible: Range<Int> = columns.clamped(to: 0..<Limit.columns.maximum)
        try count(cells: possible.count)
        hiddenColumns.formUnion(possible)
    }

    /// Ends the current row, which stands on each of `lines`.
    mutating func endRow(on lines: Range<Int>, isHidden: Bool) throws {
        defer { cells = [:] }
        guard let last = cells.filter({ !$0.value.text.isEmpty }).keys.max() else { return }
        let texts: [String] = (0...last).map { cells[$0]?.text ?? "" }
        let kinds: [Int: CellKind] = cells.compactMapValues(\.kind)
        for line in lines {
            try count(cells: texts.count)
            textCount += texts.reduce(0) { $0 + $1.utf8.count }
            try Limit.workbookBytes.check(textCount)
            var row = CSV.Row(line: line, cells: texts)
            (row.kinds, row.isHidden) = (kinds, isHidden)
            rows.append(row)
            try Limit.requests.check(rows.count - CSV.maxHeadRows)
        }
    }

    /// Marks the cells that the first cell of a merged range covers. The rows are in the order of their lines.
    mutating func merge(lines: ClosedRange<Int>, columns: ClosedRange<Int>) throws {
        var (low, high): (Int, Int) = (0, rows.count)
        while low < high {
            let middle: Int = (low + high) / 2
            if rows[middle].line < lines.lowerBound { low = middle + 1 } else { high = middle }
        }
        for index in (low..<rows.count).prefix(while: { rows[$0].line <= lines.upperBound }) {
            try count(cells: columns.count)
            let isFirst: Bool = rows[index].line == lines.lowerBound
            for column in columns.dropFirst(isFirst ? 1 : 0) { rows[index].kinds[column] = .merged }
        }
    }

    /// Ends a worksheet. The counts go on, since the limits are for the whole workbook.
    mutating func takeRows() -> [CSV.Row] {
        defer { (rows, hiddenColumns) = ([], []) }
        return rows
    }

    private mutating func count(cells count: Int) throws {
        cellCount += count
        try Limit.values.check(cellCount)
    }
}
