package typealias Bytes = [UInt8]

// Generic code is specialised in another module only if it is inlinable, and is many times slower otherwise.
extension FixedWidthInteger where Self: UnsignedInteger {
    /// Gives nil if there are more bytes than the type holds.
    @inlinable
    package init?(bigEndian bytes: some Collection<UInt8>) {
        guard bytes.count <= Self.bitWidth / 8 else { return nil }
        self.init(lastBytesOf: bytes)
    }

    /// The big-endian number in as many of the last bytes as the type holds.
    @inlinable
    package init(lastBytesOf bytes: some Collection<UInt8>) {
        self = bytes.reduce(0) { $0 << 8 | Self(truncatingIfNeeded: $1) }
    }

    /// Reads digits only, where `init(_:)` would also take a sign.
    @inlinable
    package init?(decimal text: some StringProtocol) {
        guard text.utf8.allSatisfy(\.isDigit) else { return nil }
        self.init(text)
    }

    @inlinable
    package var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { [UInt8]($0) } }
}

extension UInt8 {
    @inlinable
    package var isDigit: Bool { self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9") }
    package var isSpace: Bool { self == 0x20 || (0x09...0x0d).contains(self) }

    /// Lets a parser write `case "{"` for a byte.
    package static func ~= (pattern: Unicode.Scalar, byte: UInt8) -> Bool { pattern.value == byte }
}

extension Array {
    @inlinable
    package func chunks(of size: Int) -> [[Element]] {
        stride(from: 0, to: count, by: size).map { Array(self[$0..<Swift.min($0 + size, count)]) }
    }
}

extension Sequence where Element: Hashable {
    /// Drops repeated elements, and keeps the order.
    @inlinable
    package var distinct: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension Dictionary {
    /// If several pairs have one key, the first is kept.
    @inlinable
    package init(keepingFirst pairs: some Sequence<(Key, Value)>) { self.init(pairs) { first, _ in first } }
}

extension ArraySlice {
    /// Removes and returns the first `count` elements; nil if there are fewer.
    @inlinable
    package mutating func take(_ count: some BinaryInteger) -> ArraySlice? {
        guard count <= self.count else { return nil }
        defer { self = dropFirst(Int(count)) }
        return prefix(Int(count))
    }
}

extension Int {
    package func dividedRoundingUp(by divisor: Int) -> Int { (self + divisor - 1) / divisor }
}
