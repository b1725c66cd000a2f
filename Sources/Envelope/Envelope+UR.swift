import Codecs
import Failures

// Envelopes travel in QR codes as Uniform Resources (URs).
extension Envelope {
    /// Returns one UR, or for ERC-4527 one for each item.
    package func urs() throws -> [UR] {
        switch self {
        case .requests(let requests, .coldpair):
            [UR(type: Self.requestFormat, cbor: try Self.wrap(requests.map(\.cbor)))]
        case .responses(let responses, .coldpair):
            [UR(type: Self.responseFormat, cbor: try Self.wrap(responses.map(\.cbor)))]
        case .requests, .responses: try erc4527URs()
        case .pairing(let pairing): [try pairing.ur()]
        case .safeCard(let card): [UR(type: SafeCard.format, cbor: card.cbor)]
        }
    }

    package init(ur: UR) throws {
        switch ur.type {
        case Self.requestFormat: self = .requests(try Self.unwrap(ur).map(Request.init(cbor:)))
        case Self.responseFormat: self = .responses(try Self.unwrap(ur).map(Response.init(cbor:)))
        case Pairing.keyType: self = .pairing(try Pairing(key: ur.cbor()))
        case Pairing.accountType, Pairing.multiAccountType: self = .pairing(try Pairing(accounts: ur.cbor()))
        case SafeCard.format: self = .safeCard(try SafeCard(cbor: ur.cbor()))
        default:
            guard let envelope = try Envelope(erc4527: ur) else { throw Failure.foreignCode(type: ur.type) }
            self = envelope
        }
    }

    package static func kind(ofURType type: String) -> Kind? {
        switch type {
        case requestFormat, EthSignRequest.type, EthSignRequest.batchType: .request
        case responseFormat, EthSignature.type, EthSignature.batchType: .response
        case Pairing.keyType, Pairing.accountType, Pairing.multiAccountType: .pairing
        case SafeCard.format: .safeCard
        default: nil
        }
    }

    /// Compresses the list if that makes it shorter: the payments of a batch differ in few bytes.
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
        try message.requireVersion(version, of: ur.type)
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
