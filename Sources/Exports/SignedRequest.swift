import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// One entry of a signer's journal, as an export has it.
package struct SignedRequest: Sendable {
    package enum Content: Sendable {
        case whole(Payload)
        case summary(Summary)
    }

    /// What is known where the journal has not kept the payload.
    package struct Summary: Sendable {
        package let kind: Payload.Kind
        package let signingHash: Hash
        package let intent: Hash
        package var chainID: ChainID?
        package var nonce: UInt64?
        /// The account that a transaction calls, or that an authorization delegates to.
        package var to: Address?
        package var outflows: [Outflow] = []
        /// For a Safe's execution, this is its calldata without the owners' signatures.
        package var safeCalldata: Bytes?

        package init(kind: Payload.Kind, signingHash: Hash, intent: Hash) {
            self.kind = kind
            self.signingHash = signingHash
            self.intent = intent
        }
    }

    package let time: UInt64
    package let from: Address
    package let content: Content
    package let claims: Claims
    /// The hash of the signed transaction.
    package let hash: Hash?
    package let signingHash: Hash

    package init(time: UInt64, from: Address, content: Content, claims: Claims, hash: Hash?) {
        self.time = time
        self.from = from
        self.content = content
        self.claims = claims
        self.hash = hash
        signingHash =
            switch content {
            case .whole(let payload): payload.signingHash
            case .summary(let summary): summary.signingHash
            }
    }

    package var id: UUID { Request.derivedID(from: from, signingHash: signingHash) }
    package var payload: Payload? { if case .whole(let payload) = content { payload } else { nil } }
    package var summary: Summary? { if case .summary(let summary) = content { summary } else { nil } }
    package var kind: Payload.Kind? { payload?.kind ?? summary?.kind }
    package var chainID: ChainID? { payload?.chainID ?? summary?.chainID }
}

extension SignedRequest: JSONConvertible, JSONReadable {
    package var json: JSON {
        let body: JSON =
            switch content {
            case .whole(let payload): ["request": Request(from: from, payload: payload, claims: claims)]
            case .summary(let summary): ["from": from, "summary": summary, "claims": claims]
            }
        return (["time": time, "hash": hash] as JSON).omittingNulls.merging(body)
    }

    package init(json: JSON) throws {
        let (time, hash): (UInt64, Hash?) = try (json.required("time"), json.optional("hash"))
        if let request: Request = try json.optional("request") {
            try json.refuseKeys(otherThan: ["time", "hash", "request"])
            guard let from = request.from else { throw Failure.malformed("a signed request names no signer") }
            self.init(time: time, from: from, content: .whole(request.payload), claims: request.claims, hash: hash)
        } else {
            try json.refuseKeys(otherThan: ["time", "hash", "from", "summary", "claims"])
            self.init(
                time: time, from: try json.required("from"), content: .summary(try json.required("summary")),
                claims: try json.required("claims"), hash: hash)
        }
    }
}

extension SignedRequest.Summary: JSONConvertible, JSONReadable {
    package var json: JSON {
        let object: JSON = [
            "kind": kind.rawValue, "signingHash": signingHash, "intent": intent, "chainId": chainID, "nonce": nonce,
            "to": to, "outflows": outflows.map(Self.json(of:)), "safeCalldata": safeCalldata?.prefixedHex,
        ]
        return object.omittingNulls
    }

    package init(json: JSON) throws {
        try json.refuseKeys(
            otherThan: ["kind", "signingHash", "intent", "chainId", "nonce", "to", "outflows", "safeCalldata"])
        try self.init(
            kind: json.required("kind"), signingHash: json.required("signingHash"), intent: json.required("intent"))
        (chainID, nonce, to) = try (json.optional("chainId"), json.optional("nonce"), json.optional("to"))
        outflows = try json.required("outflows") { [chainID] list in
            try list.elements { try Self.outflow(from: $0, on: chainID) }
        }
        safeCalldata = try json.optional("safeCalldata") { try $0.data() }
    }

    private static func json(of outflow: Outflow) -> JSON {
        let object: JSON = [
            "kind": outflow.kind.rawValue, "token": outflow.asset.id.contract, "amount": outflow.amount,
            "to": outflow.party,
        ]
        return object.omittingNulls
    }

    private static func outflow(from json: JSON, on chainID: ChainID?) throws -> Outflow {
        try json.refuseKeys(otherThan: ["kind", "token", "amount", "to"])
        guard let kind = Outflow.Kind(rawValue: try json.required("kind")) else {
            throw Failure.malformed("an outflow is a payment, an nft or an allowance")
        }
        return try Outflow(
            kind: kind, asset: ChainAsset(chainID: chainID, id: AssetID(contract: json.optional("token"))),
            amount: json.required("amount"), party: json.optional("to"))
    }
}
