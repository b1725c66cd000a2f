import Failures

extension CBOR {
    package init(parsing bytes: Bytes) throws {
        var parser = CBORParser(bytes: bytes)
        self = try parser.item(depth: 0)
        guard parser.position == bytes.count else { throw Failure.malformed("bytes follow the end of the CBOR") }
    }
}

private struct CBORParser {
    let bytes: Bytes
    var position: Int = 0
    var itemCount: Int = 0

    mutating func item(depth: Int) throws -> CBOR {
        itemCount += 1
        try Limit.values.check(itemCount)
        try Limit.nesting.check(depth)
        let first: UInt8 = bytes[try skip(1).lowerBound]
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
        case 2: return .bytes(Bytes(try take(argument)))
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
        case let size where size < 28: UInt64(lastBytesOf: try take(1 << (size - 24)))
        default: throw Failure.malformed("the CBOR holds an item of no stated length")
        }
    }

    private mutating func text(size: UInt64) throws -> String {
        let content: ArraySlice<UInt8> = try take(size)
        if content.allSatisfy({ $0 < 0x80 }) { return String(decoding: content, as: UTF8.self) }
        guard let text = String(validating: content, as: UTF8.self) else {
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

    private mutating func take(_ count: UInt64) throws -> ArraySlice<UInt8> {
        bytes[try skip(count)]
    }

    private mutating func skip(_ count: UInt64) throws -> Range<Int> {
        guard count <= bytes.count - position else { throw Failure.malformed("the CBOR ends too early") }
        defer { position += Int(count) }
        return position..<position + Int(count)
    }
}
