extension JSON {
    private static let slips: [(starts: [String], cause: String)] = [
        (["//", "/*", "#"], "JSON has no comments"),
        (["```"], "a Markdown fence was copied with it"),
        (["'", "“", "”", "„", "‘", "’"], "only straight double quotes will do"),
        (["\u{a0}", "\u{200b}", "\u{feff}", "\u{3000}"], "an invisible character stands in place of a space"),
        (["\\rtf"], "it was saved as rich text, not plain text"),
    ]

    /// Guesses the mistake that a person or an editor made where the parser stopped.
    static func slip(at position: Int, in bytes: Bytes) -> String? {
        let last: UInt8? = bytes[..<position].last { !$0.isSpace }
        guard position < bytes.count else { return last == nil ? "there is nothing in it" : "it is cut short" }
        if last == UInt8(ascii: ","), "]}".utf8.contains(bytes[position]) { return "a comma follows the last item" }
        return slips.first { $0.starts.contains { bytes[position...].starts(with: $0.utf8) } }?.cause
    }
}
