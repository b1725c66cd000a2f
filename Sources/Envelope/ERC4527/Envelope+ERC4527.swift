import Codecs

extension Envelope {
    /// Wraps requests for another maker's signer. Fails now if ERC-4527 cannot carry one of them.
    package static func erc4527(_ requests: [Request]) throws -> Envelope {
        for request in requests { _ = try EthSignRequest(request) }
        return .requests(requests, dialect: .erc4527)
    }

    /// Wraps responses in the dialect that their requests came in. Only our own dialect can answer a mixture.
    package static func answering(_ envelopes: [Envelope], with responses: [Response]) -> Envelope {
        let dialects: [Dialect] = envelopes.map(\.dialect).distinct
        return .responses(responses, dialect: dialects.count == 1 ? dialects[0] : .coldpair)
    }

    /// Gives nil if the UR is not one of ERC-4527's requests or signatures.
    init?(erc4527 ur: UR) throws {
        func batch(of tag: UInt64) throws -> [CBOR] {
            let items: [CBOR] = try ur.cbor().required(1) { try $0.items().map { try $0.untagged(tag) } }
            try Self.checkCount(items.count)
            return items
        }
        func request(_ cbor: CBOR) throws -> Request { try EthSignRequest(cbor: cbor).request() }
        func response(_ cbor: CBOR) throws -> Response { try EthSignature(cbor: cbor).response() }

        switch ur.type {
        case EthSignRequest.type: self = .requests([try request(ur.cbor())], dialect: .erc4527)
        case EthSignature.type: self = .responses([try response(ur.cbor())], dialect: .erc4527)
        case EthSignRequest.batchType:
            self = .requests(try batch(of: EthSignRequest.tag).map(request), dialect: .keystoneBatch)
        case EthSignature.batchType:
            self = .responses(try batch(of: EthSignature.tag).map(response), dialect: .keystoneBatch)
        default: return nil
        }
    }

    func erc4527URs() throws -> [UR] {
        func urs(_ items: [CBOR], type: String, batchType: String, tag: UInt64) -> [UR] {
            guard dialect == .keystoneBatch else { return items.map { UR(type: type, cbor: $0) } }
            return [UR(type: batchType, cbor: .map([1: .array(items.map { .tagged(tag, $0) })]))]
        }

        guard kind == .request else {
            let items: [CBOR] = try responses.map { try EthSignature($0).cbor }
            return urs(items, type: EthSignature.type, batchType: EthSignature.batchType, tag: EthSignature.tag)
        }
        let items: [CBOR] = try requests.map { try EthSignRequest($0).cbor }
        return urs(items, type: EthSignRequest.type, batchType: EthSignRequest.batchType, tag: EthSignRequest.tag)
    }
}
