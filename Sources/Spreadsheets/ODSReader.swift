import Codecs
import Failures

/// Reads the worksheets of an `.ods` file (OpenDocument). A number is read from its value, not from the text shown.
struct ODSReader {
    static let contentPart: String = "content.xml"

    private var worksheets: [Worksheet] = []
    private var grid = Grid()
    private var hiddenStyles: Set<String> = []
    private var style: String = ""
    private var table: [String: String] = [:]
    private var row: [String: String] = [:]
    private var cell: [String: String] = [:]
    private var line: Int = 1
    private var column: Int = 0
    private var describedColumnCount: Int = 0
    private var paragraphs: [String] = []
    private var isInParagraph: Bool = false
    /// How deep the reader is in a comment or a drawing, whose text is no part of the cell.
    private var skippedDepth: Int = 0

    static func worksheets(in archive: ZipArchive) throws -> [Worksheet] {
        var reader = ODSReader()
        do {
            try archive.readXML(contentPart) { try reader.take($0) }
        } catch let failure as Failure where failure == ZipArchive.damaged {
            throw Failure(.malformed, "the workbook is damaged, or has a password", next: "Save it again, with none")
        }
        return reader.worksheets
    }

    private mutating func take(_ event: XMLEvent) throws {
        switch event {
        case .start where skippedDepth > 0: skippedDepth += 1
        case .end where skippedDepth > 0: skippedDepth -= 1
        case .start(let name, let attributes): try start(name, attributes)
        case .end(let name): try end(name)
        case .text(let text): if skippedDepth == 0 { try append(text) }
        }
    }

    private mutating func start(_ name: String, _ attributes: [String: String]) throws {
        switch name {
        case "annotation", "frame", "shapes", "custom-shape", "tracked-changes", "dde-links": skippedDepth = 1
        case "style": style = attributes["name"] ?? ""
        case "table-properties" where attributes["display"] == "false": hiddenStyles.insert(style)
        case "table-row-properties" where Self.isUnderOnePoint(attributes["row-height"]),
            "table-column-properties" where Self.isUnderOnePoint(attributes["column-width"]):
            hiddenStyles.insert(style)
        case "table": (table, line, describedColumnCount) = (attributes, 1, 0)
        case "table-column":
            let first: Int = describedColumnCount
            describedColumnCount += try Self.count(attributes["number-columns-repeated"])
            if isHidden(attributes) { try grid.hide(columns: first..<describedColumnCount) }
        case "table-row": (row, column) = (attributes, 0)
        case "table-cell", "covered-table-cell": (cell, paragraphs) = (attributes, [])
        case "p":
            paragraphs.append("")
            isInParagraph = true
        case "s": try append(String(repeating: " ", count: min(try Self.count(attributes["c"]), 100)))
        case "tab": try append("\t")
        case "line-break": try append("\n")
        default: break
        }
    }

    private mutating func end(_ name: String) throws {
        switch name {
        case "p":
            isInParagraph = false
        case "table-cell", "covered-table-cell":
            // Equal cells are written once with a count, and so are the thousands of empty ones after the last.
            let count: Int = try Self.count(cell["number-columns-repeated"])
            let value: Cell = name == "table-cell" ? try value() : Cell(text: "", kind: .merged)
            if !value.text.isEmpty || value.kind != nil {
                for place in column..<column + count { try grid.set(value, at: place) }
            }
            column += count
        case "table-row":
            let count: Int = try Self.count(row["number-rows-repeated"])
            try grid.endRow(on: line..<line + count, isHidden: isHidden(row))
            line += count
        case "table":
            let rows: [CSV.Row] = grid.takeRows()
            let isHidden: Bool = hiddenStyles.contains(table["style-name"] ?? "")
            if !rows.isEmpty { worksheets.append(Worksheet(name: table["name"] ?? "", isHidden: isHidden, rows: rows)) }
        default: break
        }
    }

    private mutating func append(_ text: String) throws {
        guard isInParagraph, !paragraphs.isEmpty else { return }
        paragraphs[paragraphs.count - 1] += text
        try Limit.workbookBytes.check(paragraphs[paragraphs.count - 1].utf8.count)
    }

    private func value() throws -> Cell {
        let shown: String = paragraphs.joined(separator: "\n").asCell
        switch cell["value-type"] {
        case "float", "currency":
            // A format can put a sign beside a number without making it a currency.
            let sign: String = shown.replacing("E+", with: "").replacing("E-", with: "").filter {
                $0.isCurrencySymbol || $0.isLetter
            }
            return try Cell.number(cell["value"] ?? "", sign: cell["currency"] ?? (sign.isEmpty ? nil : sign))
                .shown(as: shown)
        case "percentage": return Cell(text: "\(cell["value"] ?? "") as a percentage")
        case "date": return Cell(text: String(cell["date-value", default: ""].prefix(10)))
        case "time": return Cell(text: cell["time-value"] ?? "")
        case "boolean": return Cell(text: cell["boolean-value"] == "true" ? "TRUE" : "FALSE")
        case "error": return .uncomputed
        case nil where cell["formula"] != nil && paragraphs.isEmpty: return .uncomputed
        default: return Cell(text: cell["string-value"]?.asCell ?? shown)
        }
    }

    private func isHidden(_ rowOrColumn: [String: String]) -> Bool {
        rowOrColumn["visibility", default: "visible"] != "visible"
            || rowOrColumn["style-name"].map(hiddenStyles.contains) == true
    }

    private static func isUnderOnePoint(_ length: String?) -> Bool {
        let points: [Substring: Double] = ["in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "pt": 1, "px": 0.75]
        guard let length, let number = Double(length.dropLast(2)), let unit = points[length.suffix(2)] else {
            return false
        }
        return number * unit < 1
    }

    private static func count(_ attribute: String?) throws -> Int {
        guard let count = UInt32(decimal: attribute ?? "1") else { throw ZipArchive.damaged }
        return Int(count)
    }
}
