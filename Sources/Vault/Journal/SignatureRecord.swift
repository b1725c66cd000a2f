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
    /// For a Safe transaction, this holds the claimed reference of each outflow's row. Otherwise it may be empty.
    private let rowReferences: [String?]
    /// This holds what a payroll claimed of each outflow. It is empty if nothing was claimed.
    private var payouts: [PayoutClaims] = []
    /// The account that a transaction calls or pays, or that an authorization delegates to.
    package let to: Address?
    package let transactionHash: Hash?
    /// The warnings and dangers that the person accepted.
    package let accepted: [Finding.Code]
    /// Entries from release 0.1.0 have none.
    private var copy: RequestCopy?

    init(_ review: Review, answeredBy response: Response) {
        kind = review.request.payload.kind
        signing = PastRequest(review)
        outflows = review.outflows
        let rows: [SafeReading.Row] = review.safeReading?.rows ?? []
        rowReferences = rows.isEmpty ? [] : review.rowOfEachOutflow.map { $0.flatMap { rows[$0].claims.reference } }
        let claimed: [PayoutClaims] = review.rowOfEachOutflow.map { row in
            row.map { rows[$0].claims.payout } ?? review.request.claims.payout
        }
        // Only a plain payment is a payroll's row, so a call with many outflows cannot multiply its claims.
        let isPayout: Bool = review.plainTransfer != nil || (!rows.isEmpty && outflows.count <= rows.count)
        payouts = isPayout && claimed.contains { $0 != PayoutClaims() } ? claimed : []
        to =
            if case .authorization(let authorization) = review.request.payload { authorization.address } else {
                review.request.payload.transaction?.call.to
            }
        transactionHash = response.transactionHash
        accepted = review.findings.filter { $0.severity > .notice }.map(\.code).distinct
        copy = RequestCopy(review)
    }

    /// All that the request claimed. An entry from release 0.1.0 has only the reference.
    package func claims() throws -> Claims { try copy?.claims() ?? Claims(reference: signing.reference) }

    /// What was signed, where the journal has kept it. A Safe's execution lacks the owners' signatures.
    package func payload() throws -> Payload? { try copy?.payload(of: kind) }

    package func reference(ofOutflowAt index: Int) -> String? {
        rowReferences.indices.contains(index) ? rowReferences[index] ?? signing.reference : signing.reference
    }

    /// The memo of each outflow: its row's, or else the request's.
    package func memosOfOutflows() throws -> [String?] {
        let claims: Claims = try claims()
        let isOnePerRow: Bool = claims.rows.count == outflows.count
        return outflows.indices.map { (isOnePerRow ? claims.rows[$0].memo : nil) ?? claims.memo }
    }

    func payments(at time: UInt64) -> [PastPayment] {
        outflows.enumerated().compactMap { index, outflow in
            let claims: PayoutClaims = payouts.indices.contains(index) ? payouts[index] : PayoutClaims()
            return PastPayment(outflow, of: signing, claims: claims, at: time)
        }
    }
}

// `formats/journal.cddl` has the layout.
extension SignatureRecord {
    var cbor: CBOR {
        .array([
            summary, .array(sources), CBOR(signing.safeUse, \.cbor), .array(payouts.map { $0.cbor ?? .null }),
            CBOR(copy, \.cbor),
        ])
    }

    var summary: CBOR {
        .array([
            .text(kind.rawValue), .bytes(signing.from.bytes), CBOR(signing.chainID?.value, CBOR.unsigned),
            CBOR(signing.nonce, CBOR.unsigned), .bytes(signing.signingHash.bytes), .bytes(signing.intent.bytes),
            .bool(signing.isCancel), CBOR(signing.reference, CBOR.text), .array(outflows.map(Self.cbor(of:))),
            CBOR(to) { .bytes($0.bytes) }, CBOR(transactionHash) { .bytes($0.bytes) },
            .array(accepted.map { .text($0.rawValue) }),
        ])
    }

    /// The account and the reference of each outflow, unless the signature acts for its own account alone.
    private var sources: [CBOR] {
        guard signing.safeUse != nil || outflows.contains(where: { $0.from != signing.from }) else { return [] }
        return outflows.indices.map { index in
            .array([
                .bytes((outflows[index].from ?? signing.from).bytes), CBOR(reference(ofOutflowAt: index), CBOR.text),
            ])
        }
    }

    init(cbor: CBOR) throws {
        let items: [CBOR] = try cbor.items(exactly: 5)
        let sources: [(Address, String?)] = try items[1].items().map { source in
            let pair: [CBOR] = try source.items(exactly: 2)
            return (try Self.address(from: pair[0]), try pair[1].unlessNull { try $0.text() })
        }
        try self.init(summary: items[0], sources: sources, safeUse: items[2].unlessNull(SafeUse.init(cbor:)))
        payouts = try items[3].items().map { try $0.unlessNull(PayoutClaims.init(cbor:)) ?? PayoutClaims() }
        copy = try RequestCopy(cbor: items[4])
    }

    init(summary: CBOR, sources: [(account: Address, reference: String?)] = [], safeUse: SafeUse? = nil) throws {
        let items: [CBOR] = try summary.items(exactly: 12)
        let from: Address = try Self.address(from: items[1])
        kind = try items[0].name()
        outflows = try items[8].items().enumerated().map { index, outflow in
            try Self.outflow(from: outflow, leaving: sources.indices.contains(index) ? sources[index].account : from)
        }
        rowReferences = sources.map(\.reference)
        signing = PastRequest(
            from: from, chainID: try items[2].unlessNull { try ChainID($0.unsigned()) },
            nonce: try items[3].unlessNull { try $0.unsigned() }, signingHash: try Hash(bytes: items[4].bytes()),
            intent: try Hash(bytes: items[5].bytes()), isCancel: try items[6].bool(),
            transfers: outflows.compactMap(\.transfer), reference: try items[7].unlessNull { try $0.text() },
            safeUse: safeUse)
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

    private static func outflow(from cbor: CBOR, leaving account: Address) throws -> Outflow {
        let items: [CBOR] = try cbor.items(exactly: 5)
        guard let amount = UInt256(bigEndian: try items[3].bytes()) else {
            throw Failure.malformed("an amount has over 256 bits")
        }
        let asset = ChainAsset(
            chainID: try items[1].unlessNull { try ChainID($0.unsigned()) },
            id: AssetID(contract: try items[2].unlessNull(address(from:))))
        return Outflow(
            kind: try items[0].name(), asset: asset, amount: amount, party: try items[4].unlessNull(address(from:)),
            from: account)
    }

    private static func address(from cbor: CBOR) throws -> Address { try Address(bytes: cbor.bytes()) }
}
