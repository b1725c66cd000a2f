import Codecs
import Ethereum

/// Claims are what the requester says about a request. None of them is signed, and none is trusted. A signer passes
/// over the claims that it does not know, so this is where new facts travel.
package struct Claims: Equatable, Sendable {
    /// A row is what the requester says about one call of a Safe transaction.
    package struct Row: Hashable, Sendable {
        package var reference: String?
        package var memo: String?
        package var payout: PayoutClaims

        package init(reference: String? = nil, memo: String? = nil, payout: PayoutClaims = PayoutClaims()) {
            self.reference = reference
            self.memo = memo
            self.payout = payout
        }
    }

    package var memo: String?
    package var reference: String?
    package var origin: String?
    package var title: String?
    package var token: Denomination?
    /// There is one row for each call of a Safe transaction, in order, also for a single call.
    package var rows: [Row]
    /// This is the Safe nonce that an execution is meant for. The execution itself does not hold it.
    package var safeNonce: UInt64?
    /// This is the message or typed data whose hash a `SafeMessage` holds.
    package var safeMessage: Payload?
    package var payout: PayoutClaims
    /// This names the payroll that the request belongs to. The journal keeps it for a recovered watcher.
    package var batch: String?

    package init(
        memo: String? = nil, reference: String? = nil, origin: String? = nil, title: String? = nil,
        token: Denomination? = nil, rows: [Row] = [], safeNonce: UInt64? = nil, safeMessage: Payload? = nil,
        payout: PayoutClaims = PayoutClaims()
    ) {
        self.memo = memo
        self.reference = reference
        self.origin = origin
        self.title = title
        self.token = token
        self.rows = rows
        self.safeNonce = safeNonce
        self.safeMessage = safeMessage
        self.payout = payout
    }

    /// These claims, as those of one call in a Safe transaction.
    package var asRow: Row { Row(reference: reference, memo: memo, payout: payout) }
}

extension Claims: JSONConvertible, JSONReadable {
    package var json: JSON {
        let object: JSON = [
            "memo": memo, "reference": reference, "origin": origin, "title": title, "token": token,
            "rows": rows.isEmpty ? nil : rows, "safeNonce": safeNonce, "batch": batch,
            "safeMessage": safeMessage.map { ["kind": $0.kind.rawValue, $0.kind.key: $0.json] as JSON },
        ]
        return object.omittingNulls.merging(payout.json)
    }

    package init(json: JSON) throws {
        let safeMessage: Payload? = try json.optional("safeMessage") { message in
            let kind: Payload.Kind = try message.required("kind")
            return try message.required(kind.key) { try Payload(kind, json: $0) }
        }
        self.init(
            memo: try json.optional("memo"), reference: try json.optional("reference"),
            origin: try json.optional("origin"), title: try json.optional("title"), token: try json.optional("token"),
            rows: try json.optional("rows") ?? [], safeNonce: try json.optional("safeNonce"), safeMessage: safeMessage,
            payout: try PayoutClaims(json: json))
        batch = try json.optional("batch")
    }
}

extension Claims.Row: JSONConvertible, JSONReadable {
    package var json: JSON { (["reference": reference, "memo": memo] as JSON).omittingNulls.merging(payout.json) }

    package init(json: JSON) throws {
        self.init(
            reference: try json.optional("reference"), memo: try json.optional("memo"),
            payout: try PayoutClaims(json: json))
    }
}

extension Claims {
    package var cbor: CBOR {
        .map(omittingNil: [
            1: memo.map(CBOR.text),
            2: reference.map(CBOR.text),
            3: origin.map(CBOR.text),
            4: title.map(CBOR.text),
            5: token.map { .map([1: .text($0.symbol), 2: .unsigned(UInt64($0.decimals))]) },
            6: rows.isEmpty ? nil : .array(rows.map(\.cbor)),
            7: safeNonce.map(CBOR.unsigned),
            8: safeMessage.map { .map([1: $0.kind.cbor, 2: .bytes($0.bytes)]) },
            9: payout.cbor,
            10: batch.map(CBOR.text),
        ])
    }

    package init(cbor: CBOR) throws {
        func text(_ key: UInt64) throws -> String? { try cbor.optional(key) { try $0.text() } }

        let token: Denomination? = try cbor.optional(5) { token in
            Denomination(
                symbol: try token.required(1) { try $0.text() }, decimals: try token.required(2) { try $0.unsigned() })
        }
        self.init(
            memo: try text(1), reference: try text(2), origin: try text(3), title: try text(4), token: token,
            rows: try cbor.optional(6) { try $0.items().map(Row.init(cbor:)) } ?? [],
            safeNonce: try cbor.optional(7) { try $0.unsigned() },
            safeMessage: try cbor.optional(8, Payload.init(kindAndBytesIn:)),
            payout: try cbor.optional(9, PayoutClaims.init(cbor:)) ?? PayoutClaims())
        batch = try text(10)
    }
}

extension Claims.Row {
    fileprivate var cbor: CBOR {
        .map(omittingNil: [1: memo.map(CBOR.text), 2: reference.map(CBOR.text), 3: payout.cbor])
    }

    fileprivate init(cbor: CBOR) throws {
        self.init(
            reference: try cbor.optional(2) { try $0.text() }, memo: try cbor.optional(1) { try $0.text() },
            payout: try cbor.optional(3, PayoutClaims.init(cbor:)) ?? PayoutClaims())
    }
}
