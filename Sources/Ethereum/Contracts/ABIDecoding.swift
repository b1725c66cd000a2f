import Codecs

/// Values read from ABI data, and the bytes that follow them.
///
/// Only the encoding that compilers produce is read: clean padding, and each offset pointing at the next unread byte.
/// So every byte belongs to exactly one value or to `leftover`, and decoding takes time in step with the data.
public struct ABIDecoding: Equatable, Sendable {
    public let values: [ABIValue]
    public let leftover: Bytes

    public init?(_ data: ArraySlice<UInt8>, as types: [ABIType]) {
        var reader = ABIReader(rest: data)
        guard let values = reader.values(of: types) else { return nil }
        self.values = values
        leftover = Bytes(reader.rest)
    }
}

private struct ABIReader {
    var rest: ArraySlice<UInt8>

    mutating func values(of types: [ABIType]) -> [ABIValue]? {
        let start: Int = rest.startIndex
        var values: [ABIValue] = []
        values.reserveCapacity(types.count)
        for type in types {
            // A dynamic value's place holds its offset until the value is reached.
            guard let value = value(of: type.isDynamic ? .uint256 : type) else { return nil }
            values.append(value)
        }
        for (index, type) in types.enumerated() where type.isDynamic {
            guard values[index].uint == UInt256(UInt64(rest.startIndex - start)), let value = value(of: type) else {
                return nil
            }
            values[index] = value
        }
        return values
    }

    private mutating func value(of type: ABIType) -> ABIValue? {
        switch type {
        case .uint(let bits):
            return word().flatMap { $0.fits(bits: bits) ? .uint($0) : nil }
        case .int(let bits):
            return word().map(Int256.init(twosComplement:)).flatMap { $0.fits(bits: bits) ? .int($0) : nil }
        case .address:
            return word().flatMap { $0.fits(bits: 160) ? .address(Address(lastBytesOf: Hash(word: $0))) : nil }
        case .bool:
            return word().flatMap { $0 <= 1 ? .bool($0 == 1) : nil }
        case .fixedBytes(let count):
            return padded(count: count).map(ABIValue.bytes)
        case .bytes:
            return count().flatMap { padded(count: $0) }.map(ABIValue.bytes)
        case .string:
            return count().flatMap { padded(count: $0) }.map(ABIValue.string)
        case .array(_, let fixedCount):
            guard let count = fixedCount ?? count(), count <= rest.count / 32 else { return nil }
            return values(of: type.memberTypes(count: count)).map(ABIValue.list)
        case .tuple(let members):
            return values(of: members.map(\.type)).map(ABIValue.list)
        }
    }

    private mutating func word() -> UInt256? {
        rest.take(32).flatMap { UInt256(bigEndian: $0) }
    }

    private mutating func count() -> Int? {
        guard let count = word()?.asUInt64, count <= rest.count else { return nil }
        return Int(count)
    }

    private mutating func padded(count: Int) -> Bytes? {
        guard let bytes = rest.take(count), rest.take((32 - count % 32) % 32)?.allSatisfy({ $0 == 0 }) == true else {
            return nil
        }
        return Bytes(bytes)
    }
}
