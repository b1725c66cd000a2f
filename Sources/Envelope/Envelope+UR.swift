import Codecs
import Failures

// The forms that travel as QR codes.
extension Envelope {
    package func ur() throws -> UR {
        switch self {
        case .requests(let requests): UR(type: Self.requestFormat, cbor: try Self.wrap(requests.map(\.cbor)))
        case .responses(let responses): UR(type: Self.responseFormat, cbor: try Self.wrap(responses.map(\.cbor)))
        case .pairing(let pairing): try pairing.ur()
        }
    }

    package init(ur: UR) throws {
        switch ur.type {
        case Self.requestFormat: self = .requests(try Self.unwrap(ur).map(Request.init(cbor:)))
        case Self.responseFormat: self = .responses(try Self.unwrap(ur).map(Response.init(cbor:)))
        case Pairing.keyType: self = .pairing(try Pairing(key: ur.cbor()))
        case Pairing.accountType, Pairing.multiAccountType: self = .pairing(try Pairing(accounts: ur.cbor()))
        default: throw Failure.foreignCode(type: ur.type)
        }
    }

    package static func kind(ofURType type: String) -> Kind? {
        switch type {
        case requestFormat: .request
        case responseFormat: .response
        case Pairing.keyType, Pairing.accountType, Pairing.multiAccountType: .pairing
        default: nil
        }
    }

    /// The list as it is, or compressed if that is shorter: the payments of a batch differ in few bytes.
    private static func wrap(_ items: [CBOR]) throws -> CBOR {
        let list: Bytes = CBOR.array(items).encoded
        try Limit.inflatedBytes.check(list.count)
        let plain = CBOR.map([1: .unsigned(version), 2: .array(items)])
        let compressed = CBOR.map([
            1: .unsigned(version), 3: .unsigned(UInt64(list.count)), 4: .bytes(try Zlib.compress(list)),
        ])
        return compressed.encoded.count < plain.encoded.count ? compressed : plain
    }

    private static func unwrap(_ ur: UR) throws -> [CBOR] {
        let message: CBOR = try ur.cbor()
        let stated: UInt64 = try message.required(1) { try $0.unsigned() }
        guard stated <= version else { throw Failure.newerVersion(stated, of: ur.type) }
        let plain: [CBOR]? = try message.optional(2) { try $0.items() }
        try message.refuseKeys(above: plain == nil ? 4 : 2)
        let items: [CBOR] = try plain ?? decompressedItems(of: message)
        try checkCount(items.count)
        return items
    }

    private static func decompressedItems(of message: CBOR) throws -> [CBOR] {
        let size: UInt64 = try message.required(3) { try $0.unsigned() }
        return try CBOR(parsing: Zlib.decompress(message.required(4) { try $0.bytes() }, size: size)).items()
    }
}

extension Failure {
    static func foreignCode(type: String) -> Failure {
        Failure(
            .wrongKind, "the code is of the type \(type.quoted), which coldpair does not read",
            next: "Scan a request, response or pairing")
    }
}
