import Codecs
import Failures

/// Reads the worksheets of an `.xlsx` file (ECMA-376). Formulas are never run: a cell gives its stored result.
struct XLSXReader {
    static let workbookPart: String = "xl/workbook.xml"

    private let archive: ZipArchive
    private var sheets: [(name: String, isHidden: Bool, part: String)] = []
    private var sharedStrings: [String] = []
    private var formats: [NumberFormat] = []
    /// The day on which Unix time starts, in the workbook's count of days.
    private var epochDay: Double = 25569

    init(_ archive: ZipArchive) throws {
        self.archive = archive
        var parts: [String: (type: String, path: String)] = [:]
        try archive.readXML("xl/_rels/workbook.xml.rels") { event in
            guard case .start("Relationship", let link) = event, let id = link["Id"], let target = link["Target"] else {
                return
            }
            let type = String(link["Type"]?.split(separator: "/").last ?? "")
            parts[id] = (type, target.hasPrefix("/") ? String(target.dropFirst()) : "xl/" + target)
        }
        try archive.readXML(Self.workbookPart) { event in
            if case .start("workbookPr", let properties) = event, properties["date1904"].isTrue { epochDay = 24107 }
            guard case .start("sheet", let sheet) = event else { return }
            guard let part = parts[sheet["id"] ?? ""] else { throw ZipArchive.damaged }
            let isHidden: Bool = sheet["state", default: "visible"] != "visible"
            if part.type == "worksheet" { sheets.append((sheet["name"] ?? "", isHidden, part.path)) }
        }
        let paths: [String: String] = Dictionary(parts.values.map { ($0.type, $0.path) }, uniquingKeysWith: min)
        sharedStrings = try paths["sharedStrings"].map(strings) ?? []
        formats = try paths["styles"].map { try NumberFormat.ofCellStyles(in: $0, of: archive) } ?? []
    }

    func worksheets() throws -> [Worksheet] {
        var grid = Grid()
        return try sheets.compactMap { sheet in
            try read(sheet.part, into: &grid)
            let rows: [CSV.Row] = grid.takeRows()
            return rows.isEmpty ? nil : Worksheet(name: sheet.name, isHidden: sheet.isHidden, rows: rows)
        }
    }

    private func strings(in part: String) throws -> [String] {
        var strings: [String] = []
        var text = CellText()
        try archive.readXML(part) { event in
            text.take(event)
            guard case .end("si") = event else { return }
            strings.append(text.string)
            text = CellText()
            try Limit.values.check(strings.count)
        }
        return strings
    }

    private func read(_ part: String, into grid: inout Grid) throws {
        var (line, column, isHidden): (Int, Int, Bool) = (0, 0, false)
        var attributes: [String: String] = [:]
        var text = CellText()
        try archive.readXML(part) { event in
            switch event {
            case .start("row", let row):
                // Rows and cells may leave out their places, and then follow one another.
                let next: Int = try row["r"].map(Self.line) ?? line + 1
                guard next > line else { throw ZipArchive.damaged }
                (line, column, isHidden) = (next, 0, row["hidden"].isTrue || row["ht"].isTooSmallToSee)
            case .start("col", let columns) where columns["hidden"].isTrue || columns["width"].isTooSmallToSee:
                let (first, last) = try (Self.line(columns["min"] ?? ""), Self.line(columns["max"] ?? ""))
                guard first <= last else { throw ZipArchive.damaged }
                try grid.hide(columns: first - 1..<last)
            case .start("c", let cell):
                column = try cell["r"].map { try Self.place($0[...]).column } ?? column
                (attributes, text) = (cell, CellText())
            case .end("c"):
                try grid.set(cell(holding: text, attributes), at: column)
                column += 1
            case .end("row"):
                try grid.endRow(on: line..<line + 1, isHidden: isHidden)
            case .start("mergeCell", let range):
                let (start, end) = range["ref", default: ""][...].cut(at: ":")
                let (first, last) = try (Self.place(start), Self.place(end ?? start))
                guard first.line <= last.line, first.column <= last.column else { throw ZipArchive.damaged }
                try grid.merge(lines: first.line...last.line, columns: first.column...last.column)
            default:
                text.take(event)
            }
        }
    }

    private func cell(holding text: CellText, _ attributes: [String: String]) throws -> Cell {
        let value: String = text.string
        switch attributes["t"] {
        case "s" where !value.isEmpty:
            guard let index = Int(value), sharedStrings.indices.contains(index) else { throw ZipArchive.damaged }
            return Cell(text: sharedStrings[index])
        case "str", "inlineStr": return Cell(text: value)
        case "d": return Cell(text: String(value.prefix(10)))
        case "b": return Cell(text: value == "1" ? "TRUE" : "FALSE")
        case "e": return .uncomputed
        default:
            guard !value.isEmpty else { return text.hasFormula ? .uncomputed : .empty }
            let style: Int = attributes["s"].flatMap { Int($0) } ?? 0
            return try number(value, as: formats.indices.contains(style) ? formats[style] : .plain)
        }
    }

    /// A date is stored as a count of days. It becomes text, so that `1.5` which turned into 1 May is no amount.
    private func number(_ stored: String, as format: NumberFormat) throws -> Cell {
        switch format {
        case .plain: return try .number(stored, sign: nil)
        case .money(let sign): return try .number(stored, sign: sign)
        case .padded(let count): return try Cell.number(stored, sign: nil).padded(to: count)
        case .scaled: return try Cell.number(stored, sign: nil).scaled
        case .percentage: return Cell(text: "\(stored) as a percentage")
        case .date:
            let seconds: UInt64? = Double(stored).flatMap { UInt64(exactly: ($0 - epochDay).rounded(.down) * 86400) }
            return Cell(text: seconds.flatMap(Timestamp.text).map { String($0.prefix(10)) } ?? "\(stored) as a date")
        }
    }

    /// Reads `B7`. Columns count from 0, and lines from 1.
    private static func place(_ reference: Substring) throws -> (column: Int, line: Int) {
        let letters: Bytes = Bytes(reference.utf8.prefix { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) })
        guard (1...3).contains(letters.count) else { throw ZipArchive.damaged }
        let column: Int = letters.reduce(0) { $0 * 26 + Int($1 - UInt8(ascii: "A")) + 1 }
        return (column - 1, try line(String(reference.dropFirst(letters.count))))
    }

    private static func line(_ text: String) throws -> Int {
        guard let line = UInt32(decimal: text) else { throw ZipArchive.damaged }
        return Int(line)
    }
}

/// Gathers the value of a cell or a shared string, without its formula or its phonetic guide.
private struct CellText {
    private(set) var hasFormula: Bool = false
    private var raw: String = ""
    private var isInValue: Bool = false
    private var isInPhonetics: Bool = false

    /// Excel writes a carriage return as `_x000D_`, since XML would drop it.
    var string: String { (raw.utf8.contains(UInt8(ascii: "_")) ? raw.replacing("_x000D_", with: "\r") : raw).asCell }

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .start("v", _), .start("t", _): isInValue = true
        case .end("v"), .end("t"): isInValue = false
        case .start("rPh", _): isInPhonetics = true
        case .end("rPh"): isInPhonetics = false
        case .start("f", _): hasFormula = true
        case .text(let text) where isInValue && !isInPhonetics: raw += text
        default: break
        }
    }
}

extension String? {
    /// Whether an attribute is there and says yes.
    fileprivate var isTrue: Bool { self == "1" || self == "true" }

    /// Whether a row's height is under one point, or a column's width under one digit.
    fileprivate var isTooSmallToSee: Bool { flatMap { Double($0) }.map { $0 < 1 } ?? false }
}
