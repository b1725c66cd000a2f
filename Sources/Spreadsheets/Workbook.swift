import Codecs
import Failures

/// One sheet of a workbook that holds anything.
struct Worksheet {
    let name: String
    let isHidden: Bool
    let rows: [CSV.Row]
}

extension SheetSource {
    /// Opens an `.xlsx` or `.ods` workbook, and leaves any other file to be read as text. A workbook with several
    /// sheets in use needs `sheet`, since nothing tells which month is meant.
    package init(file: Bytes, sheet: String? = nil) throws {
        guard file.starts(with: [0x50, 0x4b, 3, 4]) else {
            guard sheet == nil else {
                throw Failure(.usage, "only a workbook has sheets", next: "Leave \(option: "sheet") out")
            }
            self = .text(file)
            return
        }
        let all: [Worksheet] = try Self.worksheets(in: ZipArchive(file))
        let wanted: [Worksheet] = all.filter {
            sheet == nil ? !$0.isHidden : $0.name.lowercased() == sheet?.lowercased()
        }
        let names: String = all.map(\.name.quoted).joined(separator: ", ")
        guard wanted.count <= 1 else {
            throw Failure(
                .ambiguous, "the workbook has the sheets \(names)", next: "Choose one with \(option: "sheet NAME")")
        }
        if let sheet, wanted.isEmpty {
            throw Failure(
                .notFound, "the workbook has no sheet \(sheet.quoted) with rows", next: "Choose among \(names)")
        }
        self = .rows(wanted.first?.rows ?? [])
    }

    private static func worksheets(in archive: ZipArchive) throws -> [Worksheet] {
        if archive.contains(XLSXReader.workbookPart) { return try XLSXReader(archive).worksheets() }
        if archive.contains(ODSReader.contentPart) { return try ODSReader.worksheets(in: archive) }
        throw Failure(
            .wrongKind, "this is a zip archive, but no .xlsx or .ods workbook",
            next: "Unpack it. From Numbers, or for .xlsb, export the table as .xlsx or CSV")
    }
}
