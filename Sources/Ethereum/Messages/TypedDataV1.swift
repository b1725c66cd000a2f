import Codecs
import Failures

/// The typed data from before EIP-712: a list of named values, with no domain.
public struct TypedDataV1: Equatable, Sendable, JSONConvertible, JSONReadable {
    public struct Entry: Equatable, Sendable {
        public let type: String
        public let name: String
        public let value: DecodedValue
        fileprivate let packed: Bytes
    }

    private static let maxValues: Int = 100_000

    /// The JSON is kept as it was given.
    public let json: JSON
    public let entries: [Entry]

    public init(json: JSON) throws {
        try json.checkTypedDataSize()
        self.json = json
        entries = try json.elements(Entry.init(json:))
        guard !entries.isEmpty else { throw Failure.malformed("the typed data is empty") }
        guard entries.reduce(0, { $0 + ($1.value.elements?.count ?? 1) }) <= Self.maxValues else {
            throw Failure.typedDataLimit("100,000 values")
        }
    }

    public var signingHash: Hash {
        let schema = Hash(keccak: entries.map { "\($0.type) \($0.name)" }.joined())
        return Hash(keccak: schema.bytes + Hash(keccak: entries.flatMap(\.packed)).bytes)
    }
}

extension TypedDataV1.Entry {
    fileprivate init(json: JSON) throws {
        try json.refuseKeys(otherThan: ["type", "name", "value"])
        type = try json.required("type")
        name = try json.required("name")
        let array: (element: Substring, count: Int?)? = TypeTable.array(type[...])
        guard let element = ABIType(elementary: array?.element ?? type[...]), !name.isEmpty else {
            throw Failure.malformed(name.isEmpty ? "the name is empty" : "the type \(type.quoted) is unknown")
        }
        let values: [ABIValue] = try json.required("value") { content in
            try (array == nil ? [content] : content.elements { $0 }).map { try Self.atom($0, as: element) }
        }
        guard values.count == array?.count ?? values.count else {
            throw Failure.ambiguousTypedData("\(type) has \(pluralized(values.count, "element"))")
        }
        value = array == nil ? .atom(values[0]) : .list(values.map(DecodedValue.atom))
        packed = values.flatMap { Self.packed($0, as: element) }
    }

    /// Wallets agree on fewer loose spellings here than in EIP-712.
    private static func atom(_ json: JSON, as type: ABIType) throws -> ABIValue {
        let value = try ABIValue(typed: json, as: type)
        switch (value, json) {
        case (.uint, _), (.int, _), (.address, _), (.bool, .bool), (.string, .string), (.bytes, .string): return value
        default: throw Failure.ambiguousTypedData("a \(type.canonical) is written as another kind of JSON value")
        }
    }

    private static func packed(_ value: ABIValue, as type: ABIType) -> Bytes {
        switch type {
        case .uint(let bits), .int(let bits): Bytes(value.encoded(as: type).suffix(bits / 8))
        case .address: Bytes(value.encoded(as: type).suffix(20))
        case .bool: Bytes(value.encoded(as: type).suffix(1))
        default: value.bytes ?? []
        }
    }
}
