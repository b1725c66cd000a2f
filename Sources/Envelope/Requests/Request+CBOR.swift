import Codecs
import Ethereum
import Failures

extension Request {
    var cbor: CBOR {
        .map(omittingNil: [
            1: Payload.Kind.allCases.firstIndex(of: payload.kind).map { .unsigned(UInt64($0)) },
            2: .bytes(payload.bytes),
            3: from.map { .bytes($0.bytes) },
            4: keyHint.path.map { .array($0.steps.map { .unsigned(UInt64($0)) }) },
            5: keyHint.fingerprint?.cbor,
            6: claims == Claims() ? nil : claims.cbor,
            7: hasDerivedID ? nil : .bytes(id.bytes),
        ])
    }

    init(cbor: CBOR) throws {
        try cbor.refuseKeys(above: 7)
        let number: Int = try cbor.required(1) { try $0.unsigned() }
        guard let kind = Payload.Kind.allCases.dropFirst(number).first else {
            throw Failure(.unsupported, "the request's kind \(number) is unknown", next: "Install a newer coldpair")
        }
        self.init(
            id: try cbor.optional(7) { try UUID(bytes: $0.bytes()) },
            from: try cbor.required(3) { try Address(bytes: $0.bytes()) },
            keyHint: KeyHint(
                path: try cbor.optional(4) { try DerivationPath(checking: $0.items().map { try $0.unsigned() }) },
                fingerprint: try cbor.optional(5, Fingerprint.init(cbor:))),
            payload: try cbor.required(2) { try Payload(kind, bytes: $0.bytes()) },
            claims: try cbor.optional(6, Claims.init(cbor:)) ?? Claims())
    }
}

extension Claims {
    fileprivate var cbor: CBOR {
        .map(omittingNil: [
            1: memo.map(CBOR.text),
            2: reference.map(CBOR.text),
            3: origin.map(CBOR.text),
            4: title.map(CBOR.text),
            5: token.map { .map([1: .text($0.symbol), 2: .unsigned(UInt64($0.decimals))]) },
        ])
    }

    fileprivate init(cbor: CBOR) throws {
        func text(_ key: UInt64) throws -> String? { try cbor.optional(key) { try $0.text() } }

        let token: Denomination? = try cbor.optional(5) { token in
            Denomination(
                symbol: try token.required(1) { try $0.text() }, decimals: try token.required(2) { try $0.unsigned() })
        }
        self.init(memo: try text(1), reference: try text(2), origin: try text(3), title: try text(4), token: token)
    }
}
