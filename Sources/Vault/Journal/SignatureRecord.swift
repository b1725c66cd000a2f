import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// A signature record is what the journal keeps of a signed request. It holds no signature, so a stolen journal can
/// broadcast nothing.
package struct SignatureRecord: Sendable {
    package let kind: Payload.Kind
    package let signing: PastRequest
    package let outflows: [Outflow]
    /// The account that a transaction calls or pays, or that an authorization delegates to.
    package let to: Address?
    package let transactionHash: Hash?
    /// The warnings and dangers that the person accepted.
    package let accepted: [Finding.Code]

    init(_ review: Review, answeredBy response: Response) {
        kind = review.request.payload.kind
        signing = PastRequest(review)
        outflows = review.outflows
        to =
            if case .authorization(let authorization) = review.request.payload { authorization.address } else {
                review.request.payload.transaction?.call.to
            }
        transactionHash = response.transactionHash
        accepted = review.findings.filter { $0.severity > .notice }.map(\.code).distinct
    }
}

extension SignatureRecord {
    var cbor: CBOR {
        .array([
            .text(kind.rawValue), .bytes(signing.from.bytes), CBOR(signing.chainID?.value, CBOR.unsigned),
            CBOR(signing.nonce, CBOR.unsigned), .bytes(signing.signingHash.bytes), .bytes(signing.intent.bytes),
            .bool(signing.isCancel), CBOR(signing.reference, CBOR.text), .array(outflows.map(Self.cbor(of:))),
            CBOR(to) { .bytes($0.bytes) }, CBOR(transactionHash) { .bytes($0.bytes) },
            .array(accepted.map { .text($0.rawValue) }),
        ])
    }

    init(cbor: CBOR) throws {
        let items: [CBOR] = try cbor.items(exactly: 12)
        kind = try items[0].name()
        outflows = try items[8].items().map(Self.outflow(from:))
        signing = PastRequest(
            from: try Self.address(from: items[1]), chainID: try items[2].unlessNull { try ChainID($0.unsigned()) },
            nonce: try items[3].unlessNull { try $0.unsigned() }, signingHash: try Hash(bytes: items[4].bytes()),
            intent: try Hash(bytes: items[5].bytes()), isCancel: try items[6].bool(),
            transfers: outflows.compactMap(\.transfer), reference: try items[7].unlessNull { try $0.text() })
        to = try items[9].unlessNull(Self.address(from:))
        transactionHash = try items[10].unlessNull { try Hash(bytes: $0.bytes()) }
        accepted = try items[11].items().map { try $0.name() }
    }

    private static func cbor(of outflow: Outflow) -> CBOR {
        .array([
            .text(outflow.kind.rawValue), CBOR(outflow.asset.chainID?.value, CBOR.unsigned),
            CBOR(outflow.asset.id.contract) { .bytes($0.bytes) }, .bytes(outflow.amount.minimalBytes),
            CBOR(outflow.party) { .bytes($0.bytes) },
        ])
    }

    private static func outflow(from cbor: CBOR) throws -> Outflow {
        let items: [CBOR] = try cbor.items(exactly: 5)
        guard let amount = UInt256(bigEndian: try items[3].bytes()) else {
            throw Failure.malformed("an amount has over 256 bits")
        }
        let asset = ChainAsset(
            chainID: try items[1].unlessNull { try ChainID($0.unsigned()) },
            id: AssetID(contract: try items[2].unlessNull(address(from:))))
        return Outflow(
            kind: try items[0].name(), asset: asset, amount: amount, party: try items[4].unlessNull(address(from:)))
    }

    private static func address(from cbor: CBOR) throws -> Address { try Address(bytes: cbor.bytes()) }
}
