import Codecs
import Failures

/// A document is the content of a text file: JSON, lines of hex, or UR frames.
enum Document {
    case envelopes([Envelope])
    case frames([String])

    init(_ bytes: Bytes) throws {
        let text: Bytes = try TextFile.utf8(from: bytes)
        if Self.isJSON(text) {
            self = .envelopes([try Envelope(json: text)])
            return
        }
        guard !text.contains(0) else { throw Self.foreign }
        let pieces: [ArraySlice<UInt8>] = text.split(maxSplits: Limit.requests.maximum, whereSeparator: \.isSpace)
        try Limit.requests.check(pieces.count { !$0.allSatisfy(\.isSpace) })
        let words: [String] = pieces.map { String(decoding: $0, as: UTF8.self).trimmed }.filter { !$0.isEmpty }
        if pieces.contains(where: UR.looksLike) {
            self = .frames(words)
            return
        }
        guard !words.isEmpty else { throw Self.empty }
        guard !words.contains(where: { $0.hasPrefix("{") }) else { throw Self.wrapped }
        // Prose may start with a word that reads as hex, such as a year.
        guard words.allSatisfy({ $0.utf8.count >= Self.shortestLine || $0.hasPrefix("0x") }) else { throw Self.foreign }
        self = .envelopes(try words.map(Envelope.init(line:)))
    }

    /// No transaction, address or key is shorter.
    private static let shortestLine: Int = 14

    /// A bracket before a name starts a file of settings, such as the desktop.ini that Windows leaves in folders.
    private static func isJSON(_ text: Bytes) -> Bool {
        let start = Bytes(text.lazy.filter { !$0.isSpace }.prefix(2))
        return start.first == UInt8(ascii: "{") || ["[{", "[[", "[]", "[\""].contains { $0.utf8.elementsEqual(start) }
    }

    private static let empty = Failure(.wrongKind, "there is nothing in it", next: "Copy it again, and eject the stick")
    private static let wrapped = Failure(
        .wrongKind, "other text stands before the JSON, such as a comment or a Markdown fence",
        next: "Keep only what is from the first { to the last }")

    private static let foreign = Failure(
        .wrongKind, "this is not a request, response or pairing",
        next: "Give JSON, hex, UR text, or a PNG, JPEG or GIF of the code")
}
