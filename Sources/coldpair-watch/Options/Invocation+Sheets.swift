import AddressBook
import Codecs
import Ethereum
import Failures
import Platform
import Spreadsheets
import Terminal

extension Option {
    static let csvOut = Option("--out", "FILE", short: "-o", help: "Write it to a file")
    static let sheet = Option("--sheet", "NAME", help: "The workbook's sheet to read, where it has several")
}

extension Invocation {
    /// Hands the file that the first argument names to `read`, and passes on what was left unused.
    func sheet(_ read: (SheetSource) throws -> AddressSheet) throws -> AddressSheet {
        let content: Bytes = try Files.readArgument(arguments[0])
        let sheet: AddressSheet = try withContext(arguments[0].escaped) {
            try read(SheetSource(file: content, sheet: value(.sheet)))
        }
        for remark in sheet.remarks { console.note(remark) }
        return sheet
    }

    /// Writes the rows to `--out`, or else as the command's result.
    func export(_ rows: [[String]], json: JSON) throws {
        let lines: [Line] = rows.map { Line(CSV.line($0)) }
        guard let path = value(.csvOut) else { return try console.result(json, lines) }
        try checkOutput(path)
        try Files.write(lines.flatMap { $0.text.utf8 + [0x0a] }, to: path, access: .everyone, replacing: has(.force))
        try console.result(json, saying: "Wrote \(pluralized(rows.count - 1, "row")) to \(path).")
    }
}
