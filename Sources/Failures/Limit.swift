/// A cap on what outside input may ask of memory and time.
public struct Limit: Sendable {
    public static let requests = Limit(100_000, "100,000 requests or rows")
    public static let columns = Limit(16_384, "16,384 columns")
    public static let fileBytes = Limit(128 << 20, "128 MiB a file")
    public static let workbookBytes = Limit(128 << 20, "128 MiB a workbook once unpacked")
    public static let nesting = Limit(64, "64 levels of nesting")
    public static let values = Limit(8_000_000, "8,000,000 values a document")
    public static let messageBytes = Limit(1 << 20, "1 MiB a QR message")
    public static let inflatedBytes = Limit(32 << 20, "32 MiB a QR message once decompressed")
    public static let fragments = Limit(10_000, "10,000 fragments a QR message")
    public static let pixels = Limit(100_000_000, "100 megapixels a picture")
    public static let animationPixels = Limit(10_000_000_000, "10 gigapixels an animation, all frames counted")
    public static let secretBytes = Limit(64 << 10, "64 KiB a secret")
    public static let scryptBytes = Limit(1 << 30, "1 GiB of memory for a keystore's scrypt")
    public static let scryptWork = Limit(16 * 262_144 * 8, "16 times geth's standard work for a keystore")

    public let maximum: Int
    private let name: String

    private init(_ maximum: Int, _ name: String) {
        self.maximum = maximum
        self.name = name
    }

    public var failure: Failure {
        Failure(.limit, "the input is over the limit of \(name)", next: "Use a smaller one, or split it")
    }

    public func check(_ count: some BinaryInteger) throws { try check(Int(clamping: count)) }

    /// This overload is for the parsers, which call it for each value. The generic form costs them a tenth of their
    /// time.
    public func check(_ count: Int) throws {
        guard count <= maximum else { throw failure }
    }
}
