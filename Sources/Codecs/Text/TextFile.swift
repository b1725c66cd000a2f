import Failures

/// Undoes what editors and shells do to a text file's encoding.
public enum TextFile {
    public enum Encoding {
        case utf8(markSize: Int)
        case utf16(isBigEndian: Bool, markSize: Int)
    }

    public static func encoding(of bytes: some Collection<UInt8>) throws -> Encoding {
        if bytes.starts(with: #"{\rtf"#.utf8) {
            throw Failure(.malformed, "it was saved as rich text (RTF)", next: "Save it again as plain text")
        }
        if bytes.starts(with: [0xff, 0xfe, 0, 0]) || bytes.starts(with: [0, 0, 0xfe, 0xff]) {
            throw Failure(.malformed, "it was saved as UTF-32", next: "Save it again as UTF-8")
        }
        if bytes.starts(with: [0xef, 0xbb, 0xbf]) { return .utf8(markSize: 3) }
        if bytes.starts(with: [0xff, 0xfe]) { return .utf16(isBigEndian: false, markSize: 2) }
        if bytes.starts(with: [0xfe, 0xff]) { return .utf16(isBigEndian: true, markSize: 2) }
        // With no byte-order mark, UTF-16 shows in the zero halves of its first ASCII characters.
        let zeros: [Bool] = bytes.prefix(4).map { $0 == 0 }
        if zeros == [false, true, false, true] { return .utf16(isBigEndian: false, markSize: 0) }
        if zeros == [true, false, true, false] { return .utf16(isBigEndian: true, markSize: 0) }
        return .utf8(markSize: 0)
    }

    /// The content without a byte-order mark, and in UTF-8 if it was UTF-16. Other bytes stay as they are.
    public static func utf8(from bytes: Bytes) throws -> Bytes {
        switch try encoding(of: bytes) {
        case .utf8(let markSize):
            return markSize == 0 ? bytes : Bytes(bytes[markSize...])
        case .utf16(let isBigEndian, let markSize):
            let units = units(of: bytes[markSize...], isBigEndian: isBigEndian)
            guard bytes.count.isMultiple(of: 2), let text = String(validating: units, as: UTF16.self) else {
                throw damagedUTF16
            }
            return Bytes(text.utf8)
        }
    }

    /// UTF-16 code units, read in place.
    public static func units<Source: RandomAccessCollection<UInt8>>(of bytes: Source, isBigEndian: Bool)
        -> some Sequence<UInt16> where Source.Index == Int
    {
        stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).lazy.map { index in
            let unit = UInt16(lastBytesOf: bytes[index...index + 1])
            return isBigEndian ? unit : unit.byteSwapped
        }
    }

    public static let damagedUTF16 = Failure(.malformed, "the text is damaged UTF-16", next: "Save it again as UTF-8")

    /// Decodes a file that a person saved, as Windows-1252 if it is not Unicode.
    public static func text(from bytes: Bytes) throws -> String {
        let content: Bytes = try utf8(from: bytes)
        return String(validating: content, as: UTF8.self) ?? String(String.UnicodeScalarView(content.map(windows1252)))
    }

    private static let windowsExtras = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ".unicodeScalars)

    private static func windows1252(_ byte: UInt8) -> Unicode.Scalar {
        (0x80..<0xa0).contains(byte) ? windowsExtras[Int(byte - 0x80)] : Unicode.Scalar(byte)
    }
}
