import Codecs
import Failures

/// Holds an EIP-712 message. Data that wallets would hash in different ways is refused.
public struct TypedData: Equatable, Sendable, JSONConvertible, JSONReadable {
    private static let domainName: String = "EIP712Domain"
    private static let domainFields: [TypeTable.Field] = [
        .init(name: "name", type: "string"), .init(name: "version", type: "string"),
        .init(name: "chainId", type: "uint256"), .init(name: "verifyingContract", type: "address"),
        .init(name: "salt", type: "bytes32"),
    ]

    /// The JSON is kept as it was given.
    public let json: JSON
    public let primaryType: String
    /// The encoded type is the primary type with all that it refers to. Only this, and not the name, says what a
    /// message is.
    public let encodedType: String
    public let domain: DecodedValue
    /// A domain is not standard if its fields differ from EIP-712's in a name, a type or their order. No contract that
    /// follows the standard accepts such a signature, so the domain does not tell which contract will read it.
    public let hasStandardDomain: Bool
    public let message: DecodedValue
    public let domainHash: Hash
    /// There is no message hash if the domain alone is signed.
    public let messageHash: Hash?

    public init(json: JSON) throws {
        try json.checkTypedDataSize()
        try json.refuseKeys(otherThan: ["types", "primaryType", "domain", "message"])
        var table: TypeTable = try json.required("types", TypeTable.init(json:))
        let givenDomain: JSON = try json.required("domain", JSON.init(json:)).omittingNulls
        let standardFields: [TypeTable.Field] = Self.domainFields.filter { givenDomain[$0.name] != nil }
        let fields: [TypeTable.Field] = table.structures[Self.domainName] ?? standardFields
        // Some wallets drop a key that is not declared, and others hash it.
        if let undeclared = try givenDomain.members().first(where: { !fields.map(\.name).contains($0.key) }) {
            throw Failure.ambiguousTypedData("domain: EIP712Domain has no field \(undeclared.key.quoted)")
        }
        hasStandardDomain = fields == standardFields
        table.declare(Self.domainName, as: fields)
        let name: String = try json.required("primaryType")
        guard name.utf8.allSatisfy({ $0 < 0x80 }), table.structures[name] != nil else {
            throw Failure.malformed("the primary type \(name.quoted) is not among the types")
        }
        var hasher = StructHasher(table: table)
        (domain, domainHash) = try withContext("domain") { try hasher.structure(givenDomain, as: Self.domainName) }
        if name == Self.domainName {
            guard json["message"] ?? [:] == [:] else { throw Failure.ambiguousTypedData("the message is a domain") }
            (message, messageHash) = (.record([]), nil)
        } else {
            (message, messageHash) = try json.required("message") { try hasher.structure($0, as: name) }
        }
        self.json = json
        primaryType = name
        encodedType = table.encoded(name)
    }

    public var signingHash: Hash { Hash(keccak: [0x19, 0x01] + domainHash.bytes + (messageHash?.bytes ?? [])) }

    /// A domain that declares its chain id as text is still bound to that chain.
    public var chainID: UInt256? {
        guard case .string(let text) = domain["chainId"].atom else { return domain["chainId"].uint }
        return UInt256(decimalOrHex: String(decoding: text, as: UTF8.self))
    }

    public var verifyingContract: Address? { domain["verifyingContract"].address }
}
