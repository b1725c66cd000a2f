import Codecs
import Failures

/// Reads a value by its EIP-712 type and hashes it in the same step, so that what is shown is what is signed.
struct StructHasher {
    private static let maxValues: Int = 100_000
    // These two limits cap work that the data need not spell out, so that a short message cannot ask for much of it.
    private static let maxLeftOut: Int = 1000
    private static let maxTypeBytes: Int = 256 << 10

    private let table: TypeTable
    private var typeHashes: [String: Hash] = [:]
    private var valueCount: Int = 0
    private var leftOutCount: Int = 0
    private var typeBytes: Int = 0

    init(table: TypeTable) { self.table = table }

    /// EIP-712's `hashStruct`. A key that the type does not declare, as every Seaport order has, is neither hashed nor
    /// kept.
    mutating func structure(_ json: JSON, as name: String) throws -> (value: DecodedValue, hash: Hash) {
        var given: [Bytes: JSON] = [:]
        for member in try json.members() { given[Bytes(member.key.utf8)] = member.value }
        var encoded: Bytes = try typeHash(of: name).bytes
        var members: [DecodedValue.Member] = []
        for field in table.structures[name, default: []] {
            let content: JSON = given[Bytes(field.name.utf8)] ?? .null
            let (value, word) = try withContext(field.name.escaped) { try read(content, as: field.type[...]) }
            members.append(DecodedValue.Member(name: field.name, value: value))
            encoded += word
        }
        return (.record(members), Hash(keccak: encoded))
    }

    private mutating func typeHash(of name: String) throws -> Hash {
        if let known = typeHashes[name] { return known }
        let type: String = table.encoded(name)
        typeBytes += type.utf8.count
        guard typeBytes <= Self.maxTypeBytes else { throw Failure.typedDataLimit("256 KiB of encoded types") }
        let hash = Hash(keccak: type)
        typeHashes[name] = hash
        return hash
    }

    private mutating func read(_ json: JSON, as type: Substring) throws -> (value: DecodedValue, word: Bytes) {
        valueCount += 1
        guard valueCount <= Self.maxValues else { throw Failure.typedDataLimit("100,000 values") }
        if table.structures[String(type)] != nil {
            guard json != .null else {
                leftOutCount += 1
                guard leftOutCount <= Self.maxLeftOut else {
                    throw Failure.typedDataLimit("1,000 structures left out")
                }
                return (.absent, UInt256(0).word)
            }
            let (value, hash) = try structure(json, as: String(type))
            return (value, hash.bytes)
        }
        guard json != .null else { throw Failure.ambiguousTypedData("the value is missing") }
        if let (element, count) = TypeTable.array(type) {
            let items: [(value: DecodedValue, word: Bytes)] = try json.elements { try read($0, as: element) }
            guard items.count == count ?? items.count else {
                throw Failure.ambiguousTypedData("\(type) has \(pluralized(items.count, "element"))")
            }
            return (.list(items.map(\.value)), Hash(keccak: items.flatMap(\.word)).bytes)
        }
        guard let elementary = ABIType(elementary: type) else { throw Failure.malformed("the type \(type) is unknown") }
        let value = try ABIValue(typed: json, as: elementary)
        guard elementary.isDynamic, let bytes = value.bytes else {
            return (.atom(value), value.encoded(as: elementary))
        }
        return (.atom(value), Hash(keccak: bytes).bytes)
    }
}
