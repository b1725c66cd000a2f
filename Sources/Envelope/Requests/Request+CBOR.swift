import Codecs
import Ethereum
import Failures

extension Request {
    var cbor: CBOR {
        .map(omittingNil: [
            1: payload.kind.cbor,
            2: .bytes(payload.bytes),
            3: from.map { .bytes($0.bytes) },
            4: keyHint.path.map { .array($0.steps.map { .unsigned(UInt64($0)) }) },
            5: keyHint.fingerprint?.cbor,
            6: claims == Claims() ? nil : claims.cbor,
            7: hasDerivedID ? nil : .bytes(id.bytes),
        ])
    }

    convenience init(cbor: CBOR) throws {
        try cbor.refuseKeys(above: 7)
        self.init(
            id: try cbor.optional(7) { try UUID(bytes: $0.bytes()) },
            from: try cbor.required(3) { try Address(bytes: $0.bytes()) },
            keyHint: KeyHint(
                path: try cbor.optional(4) { try DerivationPath(checking: $0.items().map { try $0.unsigned() }) },
                fingerprint: try cbor.optional(5, Fingerprint.init(cbor:))),
            payload: try Payload(kindAndBytesIn: cbor),
            claims: try cbor.optional(6, Claims.init(cbor:)) ?? Claims())
    }
}

extension Payload.Kind {
    var cbor: CBOR { .unsigned(UInt64(Self.allCases.prefix { $0 != self }.count)) }
}

extension Payload {
    init(kindAndBytesIn cbor: CBOR) throws {
        let number: Int = try cbor.required(1) { try $0.unsigned() }
        guard let kind = Kind.allCases.dropFirst(number).first else {
            throw Failure(.unsupported, "the request's kind \(number) is unknown", next: "Install a newer coldpair")
        }
        self = try cbor.required(2) { try Payload(kind, bytes: $0.bytes()) }
    }
}
