/// A cap on what outside input may ask of memory and time.
package struct Limit: Sendable {
    package static let requests = Limit(100_000, "100,000 requests or rows")
    package static let columns = Limit(16_384, "16,384 columns")
    package static let fileBytes = Limit(128 << 20, "128 MiB a file")
    package static let workbookBytes = Limit(128 << 20, "128 MiB a workbook once unpacked")
    package static let nesting = Limit(64, "64 levels of nesting")
    package static let values = Limit(8_000_000, "8,000,000 values a document")
    package static let messageBytes = Limit(1 << 20, "1 MiB a QR message")
    package static let inflatedBytes = Limit(32 << 20, "32 MiB a QR message once decompressed")
    package static let fragments = Limit(10_000, "10,000 fragments a QR message")
    package static let pixels = Limit(100_000_000, "100 megapixels a picture")
    package static let animationPixels = Limit(10_000_000_000, "10 gigapixels an animation, all frames counted")
    package static let secretBytes = Limit(64 << 10, "64 KiB a secret")
    package static let scryptBytes = Limit(1 << 30, "1 GiB of memory for a keystore's scrypt")
    package static let scryptWork = Limit(16 * 262_144 * 8, "16 times geth's standard work for a keystore")

    package let maximum: Int
    private let name: String

    private init(_ maximum: Int, _ name: String) {
        self.maximum = maximum
        self.name = name
    }

    package var failure: Failure {
        Failure(.limit, "the input is over the limit of \(name)", next: "Use a smaller one, or split it")
    }

    package func check(_ count: some BinaryInteger) throws { try check(Int(clamping: count)) }

    /// This overload is for the parsers, which call it for each value. The generic form costs them a tenth of their
    /// time.
    package func check(_ count: Int) throws {
        guard count <= maximum else { throw failure }
    }
}
