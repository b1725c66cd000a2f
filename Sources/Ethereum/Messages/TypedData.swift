import Codecs
import Failures

/// An EIP-712 message. What wallets would hash in different ways cannot be made into one.
package struct TypedData: Equatable, Sendable, JSONConvertible, JSONReadable {
    private static let domainName: String = "EIP712Domain"
    private static let domainFields: [TypeTable.Field] = [
        .init(name: "name", type: "string"), .init(name: "version", type: "string"),
        .init(name: "chainId", type: "uint256"), .init(name: "verifyingContract", type: "address"),
        .init(name: "salt", type: "bytes32"),
    ]

    /// As it was given.
    package let json: JSON
    package let primaryType: String
    /// The primary type with all that it refers to. Only this, and not the name, says what a message is.
    package let encodedType: String
    package let domain: Datum
    package let message: Datum
    package let domainHash: Hash
    /// Nil where the domain alone is signed.
    package let messageHash: Hash?

    package init(json: JSON) throws {
        try json.checkTypedDataSize()
        try json.refuseKeys(otherThan: ["types", "primaryType", "domain", "message"])
        var table: TypeTable = try json.required("types", TypeTable.init(json:))
        let givenDomain: JSON = try json.required("domain", JSON.init(json:)).omittingNulls
        try at("domain") { try givenDomain.refuseKeys(otherThan: Self.domainFields.map(\.name)) }
        let fields: [TypeTable.Field] = Self.domainFields.filter { givenDomain[$0.name] != nil }
        // Some wallets hash the domain as it is declared, and others as the standard has it.
        guard table.structures[Self.domainName] ?? fields == fields else {
            throw Failure.ambiguousTypedData("EIP712Domain does not list the domain's fields as the standard does")
        }
        table.declare(Self.domainName, as: fields)
        let name: String = try json.required("primaryType")
        guard name.utf8.allSatisfy({ $0 < 0x80 }), table.structures[name] != nil else {
            throw Failure.malformed("the primary type \(name.quoted) is not among the types")
        }
        var hasher = StructHasher(table: table)
        (domain, domainHash) = try at("domain") { try hasher.structure(givenDomain, as: Self.domainName) }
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

    package var signingHash: Hash { Hash(keccak: [0x19, 0x01] + domainHash.bytes + (messageHash?.bytes ?? [])) }

    package var chainID: UInt256? { domain["chainId"].uint }
    package var verifyingContract: Address? { domain["verifyingContract"].address }
}
