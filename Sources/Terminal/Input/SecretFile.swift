import Codecs
import Failures
import Glibc
import Platform

package enum SecretFile {
    /// Returns the file's content, less one line end and what an editor adds unseen. `-` is standard input.
    package static func read(_ path: String) throws -> Secret {
        let file: Descriptor = try open(path)
        let content = try Secret(capacity: Limit.secretBytes.maximum + 1)
        var countBefore: Int
        repeat {
            countBefore = content.count
            try content.append(writing: file.read(into:))
            try withContext(path.escaped) { try Limit.secretBytes.check(content.count) }
        } while content.count > countBefore

        let text: Secret = try withContext(path.escaped) { try content.withBytes(utf8(from:)) }
        if text.removeLast(ifItIs: 0x0a) { _ = text.removeLast(ifItIs: 0x0d) }
        return text
    }

    /// An error does not repeat a name that is no file's and does not look like one: it may be the secret itself.
    package static func open(_ path: String) throws -> Descriptor {
        guard path != "-" else { return .standardInput }
        let looksLikePath: Bool = !path.contains(where: \.isWhitespace) && path.contains(where: "/.".contains)
        guard looksLikePath || access(path, F_OK) == 0 else {
            throw Failure(
                .unreadable, "an option that takes a secret's file names no file",
                next: "Give the file's path. If you gave the secret itself, clear it from the shell's history")
        }
        return try Descriptor(reading: path)
    }

    /// Describes what an editor may have added unseen. We cannot undo it, since any bytes may be a password, and with a
    /// passphrase the only sign would be another wallet.
    static func oddity(in text: UnsafeRawBufferPointer) -> String? {
        guard let first = text.first, let last = text.last else { return "is empty" }
        if text.contains(0x0a) || text.contains(0x0d) { return "holds a further line break" }
        if first.isSpace || last.isSpace { return "starts or ends with a space" }
        if transcode(text.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true, into: { _ in }) {
            return "is not UTF-8"
        }
        return zip(text, text.dropFirst()).contains { $0 == (0xc2, 0xa0) } ? "holds a no-break space" : nil
    }

    private static func utf8(from bytes: UnsafeRawBufferPointer) throws -> Secret {
        switch try TextFile.encoding(of: bytes) {
        case .utf8(let markSize):
            return try Secret(copying: bytes[markSize...])
        case .utf16(let isBigEndian, let markSize):
            let text = try Secret(capacity: 2 * bytes.count)
            var units = TextFile.units(of: bytes[markSize...], isBigEndian: isBigEndian).makeIterator()
            var decoder = UTF16()
            while true {
                switch decoder.decode(&units) {
                case .scalarValue(let scalar): try text.append(contentsOf: scalar.utf8)
                case .emptyInput where bytes.count.isMultiple(of: 2): return text
                case .emptyInput, .error: throw TextFile.damagedUTF16
                }
            }
        }
    }
}
