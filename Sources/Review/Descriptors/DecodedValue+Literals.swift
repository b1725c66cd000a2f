import Codecs
import Ethereum

extension DecodedValue {
    /// Reads a literal value from a descriptor.
    init(literal json: JSON) {
        switch json {
        case .bool(let value): self = .atom(.bool(value))
        case .number(let text):
            self = .atom(UInt256(decimalOrHex: text).map(ABIValue.uint) ?? .string(Bytes(text.utf8)))
        case .string(let text): self = .atom(.string(Bytes(text.utf8)))
        case .array(let elements): self = .list(elements.map(DecodedValue.init(literal:)))
        case .null, .object: self = .absent
        }
    }

    /// Descriptors write numbers and addresses as text, and keep addresses in integers and slices.
    var asNumber: UInt256? {
        switch atom {
        case .uint(let number): number
        case .bool(let value): value ? 1 : 0
        case .address(let address): UInt256(bigEndian: address.bytes)
        case .bytes(let bytes): UInt256(bigEndian: bytes)
        case .string(let text): UInt256(decimalOrHex: String(decoding: text, as: UTF8.self))
        default: nil
        }
    }

    var asAddress: Address? { asNumber.map { Address(lastBytesOf: Hash(word: $0)) } }

    func matches(_ literal: JSON) -> Bool {
        let other = DecodedValue(literal: literal)
        if case .string = atom { return self == other }
        return asNumber != nil && asNumber == other.asNumber
    }
}

extension JSON {
    /// The member of an enumeration or map whose key is this value.
    func entry(for value: DecodedValue) -> JSON? {
        guard case .object(let members) = self else { return nil }
        return members.first { value.matches(.string($0.key)) || value.bool?.description == $0.key.lowercased() }?.value
    }
}
