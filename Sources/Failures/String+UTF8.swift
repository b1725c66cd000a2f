extension String {
    /// Lends the UTF-8 bytes, which are several times quicker to walk than `utf8`.
    public func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        var text: String = self
        return text.withUTF8(body)
    }
}
