import Failures

extension CBOR {
    public init(parsing bytes: Bytes) throws {
        var reader = CBORReader(bytes)
        self = try reader.item()
        guard reader.position == bytes.count else { throw Failure.malformed("bytes follow the end of the CBOR") }
    }
}

/// Reads CBOR one item after another, and can pass over items without building them.
public struct CBORReader {
    private let bytes: Bytes
    fileprivate private(set) var position: Int = 0
    private var itemCount: Int = 0

    public init(_ bytes: Bytes) { self.bytes = bytes }

    public mutating func item() throws -> CBOR { try item(depth: 0) }

    /// Steps into an array, past its first `skipped` items, and returns how many it claims to have in all.
    @discardableResult
    public mutating func enterArray(skipping skipped: Int = 0) throws -> UInt64 {
        let first: UInt8 = try byte()
        guard first >> 5 == 4 else { throw Failure.malformed("an array was expected") }
        let count: UInt64 = try argument(after: first)
        guard skipped <= count else { throw Failure.malformed("the array is too short") }
        try skip(skipped)
        return count
    }

    public mutating func skip(_ count: Int) throws {
        var pending: Int = count
        while pending > 0 {
            pending -= 1
            let first: UInt8 = try byte()
            let argument: UInt64 = try argument(after: first)
            // No more items than bytes can follow, so the cap changes no outcome, and the sum cannot overflow.
            let claimed = Int(min(argument, UInt64(bytes.count)))
            switch first >> 5 {
            case 2, 3: _ = try advance(by: argument)
            case 4: pending += claimed
            case 5: pending += 2 * claimed
            case 6: pending += 1
            default: break
            }
        }
    }

    private mutating func item(depth: Int) throws -> CBOR {
        itemCount += 1
        try Limit.values.check(itemCount)
        try Limit.nesting.check(depth)
        let first: UInt8 = try byte()
        switch first {
        case 0xf4: return .bool(false)
        case 0xf5: return .bool(true)
        case 0xf6: return .null
        default: break
        }
        let argument: UInt64 = try argument(after: first)
        switch first >> 5 {
        case 0: return .unsigned(argument)
        case 1: return .negative(argument)
        case 2: return .bytes(try take(argument) { Bytes($0) })
        case 3: return .text(try text(size: argument))
        case 4: return .array(try items(count: argument, depth: depth + 1))
        case 5: return .map(try entries(count: argument, depth: depth + 1))
        case 6: return .tagged(argument, try item(depth: depth + 1))
        default: throw Failure.malformed("the CBOR holds a float or a simple value")
        }
    }

    private mutating func argument(after first: UInt8) throws -> UInt64 {
        switch first & 0x1f {
        case let small where small < 24: UInt64(small)
        case let size where size < 28: try take(1 << (size - 24)) { UInt64(lastBytesOf: $0) }
        default: throw Failure.malformed("the CBOR holds an item of no stated length")
        }
    }

    private mutating func text(size: UInt64) throws -> String {
        guard let text = try take(size, as: String.init(validatingBytes:)) else {
            throw Failure.malformed("the CBOR holds text that is not UTF-8")
        }
        return text
    }

    // Little is reserved ahead: the count is only a claim until the items have been read.
    private mutating func items(count: UInt64, depth: Int) throws -> [CBOR] {
        var items: [CBOR] = []
        items.reserveCapacity(Int(min(count, 16)))
        while items.count < count { items.append(try item(depth: depth)) }
        return items
    }

    private mutating func entries(count: UInt64, depth: Int) throws -> [UInt64: CBOR] {
        var entries: [UInt64: CBOR] = [:]
        while entries.count < count {
            let key: UInt64 = try item(depth: depth).unsigned()
            guard entries.updateValue(try item(depth: depth), forKey: key) == nil else {
                throw Failure.malformed("the CBOR key \(key) is a duplicate")
            }
        }
        return entries
    }

    private mutating func byte() throws -> UInt8 { bytes[try advance(by: 1).lowerBound] }

    /// The bytes are lent, since an array's slice would be counted as a reference.
    private mutating func take<Value>(_ count: UInt64, as read: (UnsafeBufferPointer<UInt8>) -> Value) throws -> Value {
        let range: Range<Int> = try advance(by: count)
        return bytes.withUnsafeBufferPointer { read(UnsafeBufferPointer(rebasing: $0[range])) }
    }

    private mutating func advance(by count: UInt64) throws -> Range<Int> {
        guard count <= bytes.count - position else { throw Failure.malformed("the CBOR ends too early") }
        defer { position += Int(count) }
        return position..<position + Int(count)
    }
}
