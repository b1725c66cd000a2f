import Glibc

extension String {
    /// Gives nil unless the bytes are UTF-8. Most text is ASCII, which is quicker to tell.
    init?(validatingBytes bytes: UnsafeBufferPointer<UInt8>) {
        guard bytes.reduce(0, |) >= 0x80 else {
            self.init(decoding: bytes, as: UTF8.self)
            return
        }
        self.init(validating: bytes, as: UTF8.self)
    }

    /// Unlike `==`, this tells two spellings of one accented letter apart.
    @inline(__always)
    func hasSameBytes(as other: String) -> Bool {
        guard utf8.count == other.utf8.count, self == other else { return false }
        return withCString { ours in other.withCString { memcmp(ours, $0, utf8.count) == 0 } }
    }

    /// Lends the UTF-8 bytes, which are several times quicker to walk than `utf8`.
    public func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        var text: String = self
        return text.withUTF8(body)
    }
}
