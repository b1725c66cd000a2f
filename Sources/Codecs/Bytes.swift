public typealias Bytes = [UInt8]

extension FixedWidthInteger where Self: UnsignedInteger {
    /// Gives nil if there are more bytes than the type holds.
    public init?(bigEndian bytes: some Collection<UInt8>) {
        guard bytes.count <= Self.bitWidth / 8 else { return nil }
        self.init(lastBytesOf: bytes)
    }

    /// The big-endian number in as many of the last bytes as the type holds.
    public init(lastBytesOf bytes: some Collection<UInt8>) {
        self = bytes.reduce(0) { $0 << 8 | Self(truncatingIfNeeded: $1) }
    }

    /// Reads digits only, where `init(_:)` would also take a sign.
    public init?(decimal text: some StringProtocol) {
        guard text.utf8.allSatisfy(\.isDigit) else { return nil }
        self.init(text)
    }

    public var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { [UInt8]($0) } }
}

extension UInt8 {
    public var isDigit: Bool { self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9") }
    public var isSpace: Bool { self == 0x20 || (0x09...0x0d).contains(self) }

    /// Lets a parser write `case "{"` for a byte.
    public static func ~= (pattern: Unicode.Scalar, byte: UInt8) -> Bool { pattern.value == byte }
}

extension Array {
    public func chunks(of size: Int) -> [[Element]] {
        stride(from: 0, to: count, by: size).map { Array(self[$0..<Swift.min($0 + size, count)]) }
    }
}

extension Sequence where Element: Hashable {
    /// Drops repeated elements, and keeps the order.
    public var distinct: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension Dictionary {
    /// If several pairs have one key, the first is kept.
    public init(keepingFirst pairs: some Sequence<(Key, Value)>) { self.init(pairs) { first, _ in first } }
}

extension ArraySlice {
    /// Removes and returns the first `count` elements; nil if there are fewer.
    public mutating func take(_ count: some BinaryInteger) -> ArraySlice? {
        guard count <= self.count else { return nil }
        defer { self = dropFirst(Int(count)) }
        return prefix(Int(count))
    }
}

extension Int {
    public func dividedRoundingUp(by divisor: Int) -> Int { (self + divisor - 1) / divisor }
}
