import Codecs
import Failures

/// The EVM's word. It has no operators that trap or wrap: arithmetic that overflows throws.
public struct UInt256: Hashable, Comparable, Sendable, ExpressibleByIntegerLiteral {
    public static let max = UInt256(high: .max, low: .max)

    let high: UInt128
    let low: UInt128

    public init(high: UInt128, low: UInt128) {
        self.high = high
        self.low = low
    }

    public init(_ value: UInt64) { self.init(high: 0, low: UInt128(value)) }
    public init(integerLiteral value: UInt64) { self.init(value) }

    /// Nil if there are more than 32 bytes.
    public init?(bigEndian bytes: some Collection<UInt8>) {
        guard bytes.count <= 32 else { return nil }
        self.init { UnsafeMutableRawBufferPointer(rebasing: $0.suffix(bytes.count)).copyBytes(from: bytes) }
    }

    /// Makes the number from the 32 big-endian bytes that `fill` writes. They start as zeros.
    init(filling fill: (UnsafeMutableRawBufferPointer) -> Void) {
        var halves: InlineArray<2, UInt128> = [0, 0]
        withUnsafeMutableBytes(of: &halves, fill)
        self.init(high: UInt128(bigEndian: halves[0]), low: UInt128(bigEndian: halves[1]))
    }

    /// The word is all 32 big-endian bytes.
    public var word: Bytes { lastBytes(32) }
    /// The minimal bytes have no leading zeros, so zero has no bytes at all.
    public var minimalBytes: Bytes { lastBytes(byteCount) }
    public var asUInt64: UInt64? { high == 0 ? UInt64(exactly: low) : nil }

    public static func < (left: UInt256, right: UInt256) -> Bool {
        (left.high, left.low) < (right.high, right.low)
    }

    public func plus(_ other: UInt256) throws -> UInt256 {
        guard let sum = sum(with: other) else { throw Self.overflow }
        return sum
    }

    /// Adds, and stops at the largest number. It suits totals that are only shown or compared with a limit.
    public func plusOrMax(_ other: UInt256) -> UInt256 { sum(with: other) ?? .max }
    public mutating func addOrMax(_ other: UInt256) { self = plusOrMax(other) }

    private func sum(with other: UInt256) -> UInt256? {
        let (low, carries) = low.addingReportingOverflow(other.low)
        let (partial, overflows) = high.addingReportingOverflow(other.high)
        let (high, carryOverflows) = partial.addingReportingOverflow(carries ? 1 : 0)
        return overflows || carryOverflows ? nil : UInt256(high: high, low: low)
    }

    /// Nil if `other` is larger.
    public func minus(_ other: UInt256) -> UInt256? {
        guard other <= self else { return nil }
        let (low, borrows) = low.subtractingReportingOverflow(other.low)
        return UInt256(high: high - other.high - (borrows ? 1 : 0), low: low)
    }

    public func times(_ factor: UInt64) throws -> UInt256 {
        guard let product = product(with: factor) else { throw Self.overflow }
        return product
    }

    func product(with factor: UInt64) -> UInt256? {
        let lowProduct = low.multipliedFullWidth(by: UInt128(factor))
        let (highProduct, overflows) = high.multipliedReportingOverflow(by: UInt128(factor))
        guard !overflows else { return nil }
        return UInt256(high: lowProduct.high, low: lowProduct.low).sum(with: UInt256(high: highProduct, low: 0))
    }

    /// The divisor is the caller's constant, never zero.
    public func divided(by divisor: UInt64) -> (quotient: UInt256, remainder: UInt64) {
        if let small = asUInt64 { return (UInt256(small / divisor), small % divisor) }
        let (highQuotient, carried) = high.quotientAndRemainder(dividingBy: UInt128(divisor))
        let (lowQuotient, remainder) = UInt128(divisor).dividingFullWidth((carried, low))
        return (UInt256(high: highQuotient, low: lowQuotient), UInt64(remainder))
    }

    public func fits(bits: Int) -> Bool { bitCount <= bits }

    func lastBytes(_ count: Int) -> Bytes { withLastBytes(count) { Bytes($0) } }

    func withLastBytes<Result>(_ count: Int, _ body: (UnsafeRawBufferPointer) -> Result) -> Result {
        let halves: InlineArray<2, UInt128> = [high.bigEndian, low.bigEndian]
        return withUnsafeBytes(of: halves) { body(UnsafeRawBufferPointer(rebasing: $0[(32 - count)...])) }
    }

    var byteCount: Int { (bitCount + 7) / 8 }
    private var bitCount: Int { high == 0 ? 128 - low.leadingZeroBitCount : 256 - high.leadingZeroBitCount }

    /// The negation is 2^256 less this number, as in two's complement.
    var negated: UInt256 { UInt256(high: ~high &+ (low == 0 ? 1 : 0), low: 0 &- low) }

    private static let overflow = Failure(
        .badAmount, "an amount or fee does not fit in 256 bits", next: "Check its number of digits")
}

extension UInt256: TextValue {
    /// Reads decimal digits and nothing else.
    public init(parsing text: String) throws {
        guard !text.isEmpty, text.utf8.allSatisfy(\.isDigit) else {
            throw Failure(.badAmount, "\(text.quoted) is not a whole number", next: "Write it in digits alone")
        }
        guard let number = UInt256(digits: text[...], radix: 10) else { throw Self.overflow }
        self = number
    }

    /// Gives nil if the text is no number, or does not fit.
    public init?(decimalOrHex text: String) {
        let hex: Substring? = Hex.digits(afterPrefixOf: text)
        self.init(digits: hex ?? text[...], radix: hex == nil ? 10 : 16)
    }

    init?(digits: Substring, radix: UInt64) {
        guard !digits.isEmpty else { return nil }
        var number: UInt256 = 0
        for digit in digits.utf8 {
            guard let value = Hex.value(of: digit).map(UInt64.init), value < radix,
                let next = number.product(with: radix)?.sum(with: UInt256(value))
            else { return nil }
            number = next
        }
        self = number
    }

    public var description: String {
        if let small = asUInt64 { return String(small) }
        let (leading, last) = divided(by: 1_000_000_000_000_000_000)
        return leading.description + String(last).zeroPadded(to: 18)
    }
}

extension Sequence<UInt256> {
    public func sum() throws -> UInt256 { try reduce(0) { try $0.plus($1) } }
}

extension String {
    public func zeroPadded(to width: Int) -> String {
        String(repeating: "0", count: Swift.max(0, width - utf8.count)) + self
    }
}
