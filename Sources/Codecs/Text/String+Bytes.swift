import Glibc

extension String {
    /// Unlike `==`, this tells two spellings of one accented letter apart.
    func hasSameBytes(as other: String) -> Bool {
        guard utf8.count == other.utf8.count else { return false }
        return withCString { ours in other.withCString { memcmp(ours, $0, utf8.count) == 0 } }
    }

    /// Lends the UTF-8 bytes, which are several times quicker to walk than `utf8`.
    func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        var text: String = self
        return text.withUTF8(body)
    }
}
