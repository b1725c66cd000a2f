import Codecs
import Failures

/// Ethereum's recursive length prefix. Only the shortest form is read, so each value has one encoding and one hash.
public enum RLP: Equatable, Sendable {
    case bytes(Bytes)
    case list([RLP])

    public init(_ number: UInt256) { self = .bytes(number.minimalBytes) }
    public init(_ number: UInt64) { self.init(UInt256(number)) }

    public var encoded: Bytes {
        var writer = RLPWriter()
        writer.append(self)
        return writer.output
    }
}

extension RLP {
    public init(parsing bytes: ArraySlice<UInt8>) throws {
        var parser = RLPParser(rest: bytes)
        self = try parser.item(depth: 0)
        guard parser.rest.isEmpty else { throw Failure.malformed("bytes follow the end of the RLP") }
    }

    public func bytes() throws -> Bytes {
        guard case .bytes(let bytes) = self else { throw Failure.malformed("the RLP has a list in place of bytes") }
        return bytes
    }

    public func items(count: Int? = nil) throws -> [RLP] {
        guard case .list(let items) = self else { throw Failure.malformed("the RLP has bytes in place of a list") }
        if let count, items.count != count {
            throw Failure.malformed("the RLP has \(pluralized(items.count, "field")) in place of \(count)")
        }
        return items
    }

    public func number() throws -> UInt256 {
        let bytes: Bytes = try bytes()
        guard bytes.first != 0 else { throw Failure.malformed("an RLP number has a leading zero") }
        guard let number = UInt256(bigEndian: bytes) else { throw Failure.malformed("an RLP number is over 256 bits") }
        return number
    }
}

private struct RLPParser {
    var rest: ArraySlice<UInt8>
    var itemCount: Int = 0

    mutating func item(depth: Int) throws -> RLP {
        itemCount += 1
        try Limit.values.check(itemCount)
        let prefix = UInt8(lastBytesOf: try take(1))
        if prefix < 0x80 { return .bytes([prefix]) }
        if prefix < 0xc0 {
            let bytes = Bytes(try payload(sizeCode: prefix - 0x80))
            guard bytes.count != 1 || bytes[0] >= 0x80 else { throw Self.notShortest }
            return .bytes(bytes)
        }
        try Limit.nesting.check(depth + 1)
        let content: ArraySlice<UInt8> = try payload(sizeCode: prefix - 0xc0)
        let following: ArraySlice<UInt8> = rest
        var items: [RLP] = []
        rest = content
        while !rest.isEmpty { items.append(try item(depth: depth + 1)) }
        rest = following
        return .list(items)
    }

    private mutating func payload(sizeCode: UInt8) throws -> ArraySlice<UInt8> {
        guard sizeCode > 55 else { return try take(UInt64(sizeCode)) }
        let sizeBytes: ArraySlice<UInt8> = try take(UInt64(sizeCode - 55))
        let size = UInt64(lastBytesOf: sizeBytes)
        guard sizeBytes.first != 0, size > 55 else { throw Self.notShortest }
        return try take(size)
    }

    private mutating func take(_ count: UInt64) throws -> ArraySlice<UInt8> {
        guard let taken = rest.take(count) else { throw Failure.malformed("the RLP ends too early") }
        return taken
    }

    private static let notShortest = Failure.malformed("the RLP is not in its shortest form")
}
