import Codecs
import Ethereum
import Failures

/// A card tells a signer of a Safe. It comes from the online side, so all of it is a claim, except what the signer can
/// derive from `creation`.
package struct SafeCard: Hashable, Sendable {
    static let format: String = "coldpair-safe"
    private static let maxOwners: Int = 1000

    package let chainID: ChainID
    package let address: Address
    /// The owners and the threshold are those of today, as the watcher claims them.
    package let owners: [Address]
    package let threshold: UInt64
    package let creation: SafeCreation?

    package init(chainID: ChainID, address: Address, owners: [Address], threshold: UInt64, creation: SafeCreation?) {
        self.chainID = chainID
        self.address = address
        self.owners = owners
        self.threshold = threshold
        self.creation = creation
    }

    /// Refuses a card that no Safe could match.
    private func checked() throws -> SafeCard {
        guard chainID != 0 else { throw Failure.malformed("no chain has the id 0") }
        guard owners.count <= Self.maxOwners else {
            throw Failure(.limit, "the card is over the limit of 1,000 owners", next: "Check the file")
        }
        guard Set(owners).count == owners.count else { throw Failure.malformed("the card lists an owner twice") }
        guard threshold > 0, threshold <= owners.count else {
            throw Failure.malformed("no Safe has a threshold of \(threshold) with \(pluralized(owners.count, "owner"))")
        }
        return self
    }
}

extension SafeCard: JSONConvertible, JSONReadable {
    package var json: JSON {
        let object: JSON = [
            "format": Self.format, "version": Envelope.version, "chainId": chainID, "address": address,
            "owners": owners, "threshold": threshold, "creation": creation?.cardJSON,
        ]
        return object.omittingNulls
    }

    package init(json: JSON) throws {
        try json.requireVersion(Envelope.version, of: Self.format)
        try json.refuseKeys(otherThan: ["format", "version", "chainId", "address", "owners", "threshold", "creation"])
        self = try SafeCard(
            chainID: json.required("chainId"), address: json.required("address"), owners: json.required("owners"),
            threshold: json.required("threshold"), creation: json.optional("creation", SafeCreation.init(cardJSON:))
        ).checked()
    }
}

extension SafeCard {
    var cbor: CBOR {
        .map(omittingNil: [
            1: .unsigned(Envelope.version), 2: .unsigned(chainID.value), 3: .bytes(address.bytes),
            4: .array(owners.map { .bytes($0.bytes) }), 5: .unsigned(threshold), 6: creation?.cardCBOR,
        ])
    }

    init(cbor: CBOR) throws {
        try cbor.requireVersion(Envelope.version, of: Self.format)
        try cbor.refuseKeys(above: 6)
        self = try SafeCard(
            chainID: cbor.required(2) { ChainID(try $0.unsigned()) },
            address: cbor.required(3) { try Address(bytes: $0.bytes()) },
            owners: cbor.required(4) { try $0.items().map { try Address(bytes: $0.bytes()) } },
            threshold: cbor.required(5) { try $0.unsigned() },
            creation: cbor.optional(6, SafeCreation.init(cardCBOR:))
        ).checked()
    }
}
