extension String {
    /// Gives nil unless the bytes are UTF-8. It is several times quicker than `String(validating:as:)`.
    init?(validatingBytes bytes: UnsafeBufferPointer<UInt8>) {
        guard let text = try? UTF8Span(validating: bytes.span) else { return nil }
        self.init(copying: text)
    }

    /// Unlike `==`, this tells two spellings of one accented letter apart. Text in ASCII is the shortest of its
    /// spellings, so an equal text of its length has its bytes.
    @inline(__always)
    func hasSameBytes(as other: String) -> Bool {
        utf8.count == other.utf8.count && self == other && (utf8Span.isKnownASCII || utf8.elementsEqual(other.utf8))
    }
}
