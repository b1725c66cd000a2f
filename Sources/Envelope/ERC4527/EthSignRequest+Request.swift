import Codecs
import Ethereum
import Failures

extension EthSignRequest {
    package init(_ request: Request) throws {
        guard let path = request.keyHint.path else {
            throw Failure(
                .usage, "ERC-4527 needs the path of the key, and this wallet came without one",
                next: "Add the wallet from its signer's pairing, or leave out \(option: "erc4527")")
        }
        self.init(
            id: request.id, signData: request.payload.bytes, dataType: try DataType(of: request.payload),
            // AirGap rebuilds a legacy transaction from the chain id field, so a transaction always has it.
            chainID: request.payload.transaction?.chainID,
            path: WirePath(steps: path.steps, source: request.keyHint.fingerprint), address: request.from,
            origin: request.claims.origin)
    }

    /// Only `signData` is signed, so the other fields count as hints, and none may contradict it.
    package func request() throws -> Request {
        let payload = try Payload(dataType.kind, bytes: signData)
        guard try DataType(of: payload) == dataType else {
            throw Failure.malformed("the request's data type, \(dataType.rawValue), contradicts the bytes to be signed")
        }
        if let chainID, let signed = payload.transaction?.chainID, chainID != signed {
            throw Failure.malformed("the request names chain \(chainID), but its transaction is for chain \(signed)")
        }
        return Request(
            id: id, from: address, keyHint: KeyHint(path: try path.path(), fingerprint: path.source), payload: payload,
            claims: Claims(origin: origin))
    }
}

extension EthSignRequest.DataType {
    fileprivate init(of payload: Payload) throws {
        switch payload {
        case .transaction(let transaction): self = transaction.kind == .legacy ? .legacyTransaction : .typedTransaction
        case .typedData: self = .typedData
        case .personalMessage: self = .personalMessage
        case .typedDataV1, .authorization, .plainMessage:
            throw Failure(
                .unsupported, "ERC-4527 cannot carry a request of the kind \(payload.kind.rawValue)",
                next: "Sign it with coldpair-sign, without \(option: "erc4527")")
        }
    }

    fileprivate var kind: Payload.Kind {
        switch self {
        case .legacyTransaction, .typedTransaction: .transaction
        case .typedData: .typedData
        case .personalMessage: .personalMessage
        }
    }
}
