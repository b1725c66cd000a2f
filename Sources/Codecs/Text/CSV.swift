import Failures

/// Rows of text as spreadsheets save them: RFC 4180 with a comma, semicolon or tab, and any line end.
public enum CSV {
    public struct Row: Equatable, Sendable {
        /// Where the row starts in the file, counting from 1.
        public let line: Int
        public let cells: [String]
        /// The cells of a workbook that are not plain text, by their places.
        public var kinds: [Int: CellKind] = [:]
        public var isHidden: Bool = false

        public init(line: Int, cells: [String]) {
            self.line = line
            self.cells = cells
        }
    }

    /// This many rows are allowed for a title and a header, and do not count against the limit on rows.
    public static let maxHeadRows: Int = 50

    /// The rows that hold anything, with the padding around their cells removed.
    public static func rows(in text: String, separator: Unicode.Scalar) throws -> [Row] {
        var parser = CSVParser(rest: text.unicodeScalars[...], separator: separator)
        var rows: [Row] = []
        while !parser.rest.isEmpty {
            let line: Int = parser.line
            let cells: [String] = try parser.row()
            if cells.contains(where: { !$0.isEmpty }) { rows.append(Row(line: line, cells: cells)) }
            try Limit.requests.check(rows.count - maxHeadRows)
        }
        return rows
    }

    /// One row for a spreadsheet. A cell that it would run as a formula gets a leading apostrophe. The cells at
    /// the places in `numbers` are our own figures, and keep their minus sign.
    public static func line(_ cells: [String], numbers: [Int] = []) -> String {
        cells.enumerated().map { place, cell in
            let hasSign: Bool = cell.unicodeScalars.first.map("=+-@\t\r".unicodeScalars.contains) ?? false
            let isFormula: Bool = hasSign && !numbers.contains(place)
            let text: String = isFormula ? "'" + cell : cell
            guard text.unicodeScalars.contains(where: ",;\"\r\n".unicodeScalars.contains) else { return text }
            return "\"" + text.replacing("\"", with: "\"\"") + "\""
        }
        .joined(separator: ",")
    }
}

extension String {
    /// The text without its padding. Web pages and word processors put in no-break spaces, which nobody can tell from
    /// plain ones.
    public var asCell: String { (utf8.contains(0xa0) ? replacing("\u{a0}", with: " ") : self).trimmed }
}

private struct CSVParser {
    var rest: Substring.UnicodeScalarView
    let separator: Unicode.Scalar
    var line: Int = 1
    var cellCount: Int = 0

    mutating func row() throws -> [String] {
        var cells: [String] = [try cell()]
        while take(separator) {
            cells.append(try cell())
            try Limit.columns.check(cells.count)
        }
        cellCount += cells.count
        try Limit.values.check(cellCount)
        _ = take("\r")
        _ = take("\n")
        line += 1
        return cells
    }

    private mutating func cell() throws -> String {
        while take(" ") {}
        var text: String = take("\"") ? try quotedText() : ""
        while let next = rest.first, next != separator, next != "\r", next != "\n" {
            text.unicodeScalars.append(rest.removeFirst())
        }
        return text.asCell
    }

    private mutating func quotedText() throws -> String {
        let start: Int = line
        var text: String = ""
        while let next = rest.popFirst() {
            if next == "\"", !take("\"") { return text }
            if next == "\n" || (next == "\r" && rest.first != "\n") { line += 1 }
            text.unicodeScalars.append(next)
        }
        throw Failure(.malformed, "line \(start): a quote is never closed", next: "Close or remove it")
    }

    private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
        guard rest.first == scalar else { return false }
        rest.removeFirst()
        return true
    }
}
