import CZlib
import Codecs
import Spreadsheets

/// A changed archive seldom passes its checksums, so any other input is packed into one: as the content of an `.ods`
/// file, and as the sheet, the strings and the styles of an `.xlsx` file.
func fuzzWorkbook(_ input: Bytes) throws {
    guard !input.starts(with: "PK".utf8) else { return try fuzzRows(in: SheetSource(file: input)) }
    let links: String = ["worksheet", "sharedStrings", "styles"].map {
        "<Relationship Id='\($0)' Type='/\($0)' Target='part.xml'/>"
    }.joined()
    let xlsx: Bytes = archive(of: [
        ("xl/workbook.xml", Bytes("<workbook><sheet name='a' id='worksheet'/></workbook>".utf8)),
        ("xl/_rels/workbook.xml.rels", Bytes("<Relationships>\(links)</Relationships>".utf8)), ("xl/part.xml", input),
    ])
    for file in [xlsx, archive(of: [("content.xml", input)])] {
        try refusable { try fuzzRows(in: SheetSource(file: file)) }
    }
}

/// A zip archive with no compression.
private func archive(of members: [(name: String, content: Bytes)]) -> Bytes {
    func numbers(_ fields: (value: Int, size: Int)...) -> Bytes {
        fields.flatMap { value, size in UInt64(value).bigEndianBytes.reversed().prefix(size) }
    }

    var (body, directory): (Bytes, Bytes) = ([], [])
    for (name, content) in members {
        let checksum = Int(crc32(0, content, UInt32(content.count)))
        let shared: Bytes = numbers(
            (10, 2), (0, 8), (checksum, 4), (content.count, 4), (content.count, 4), (name.utf8.count, 2), (0, 2))
        directory += numbers((0x0201_4b50, 4), (10, 2)) + shared + numbers((0, 6), (0, 4), (body.count, 4))
        directory += name.utf8
        body += numbers((0x0403_4b50, 4)) + shared + Bytes(name.utf8) + content
    }
    let end: Bytes = numbers(
        (0x0605_4b50, 4), (0, 4), (members.count, 2), (members.count, 2), (directory.count, 4), (body.count, 4), (0, 2))
    return body + directory + end
}
