import Codecs
import Envelope
import Ethereum
import Failures

/// The file in which Safe transactions and their signatures go to a co-owner's watcher. All of it is checked there.
package struct SharedSafeTransactions {
    package static let format: String = "coldpair-safe-transactions"
    package static let version: UInt64 = 1

    package struct Entry {
        let transaction: SafeTransaction
        let batch: String?
        /// What the sharer says of each row.
        let rows: [Claims]
        let signatures: [SafeSignature]
    }

    package let safe: Address
    package let chainID: ChainID
    let entries: [Entry]

    /// Only what can still be executed is shared, so that an old version of a batch does not go round again.
    package init(_ proposals: [SafeProposal]) throws {
        let live: [SafeProposal] = proposals.filter { $0.isOpen && !$0.isDiscarded }
        guard let first = live.first else {
            throw proposals.last { !$0.isOpen }?.nonceUsedFailure
                ?? Failure.allDiscarded
        }
        (safe, chainID) = (first.safe, first.chainID)
        entries = live.map {
            Entry(
                transaction: $0.transaction, batch: $0.batch, rows: $0.rows.map(\.claims),
                signatures: $0.validSignatures)
        }
    }
}

extension SharedSafeTransactions: JSONConvertible, JSONReadable {
    package var json: JSON { ["format": Self.format, "version": Self.version, "transactions": entries] }

    package init(json: JSON) throws {
        try json.requireVersion(Self.version, of: Self.format)
        try json.refuseKeys(otherThan: ["format", "version", "transactions"])
        entries = try json.required("transactions")
        guard let first = entries.first?.transaction else { throw Failure.malformed("it holds no transaction") }
        (safe, chainID) = (first.safe, first.chainID)
        guard entries.allSatisfy({ $0.transaction.safe == first.safe && $0.transaction.chainID == first.chainID })
        else {
            throw Failure.malformed("it holds transactions of more than one Safe or chain")
        }
        guard entries.map(\.transaction.nonce).distinct.count == entries.count else {
            throw Failure.malformed("it holds two transactions with one nonce")
        }
    }
}

extension SharedSafeTransactions.Entry: JSONConvertible, JSONReadable {
    private static let keys: [String] = [
        "chainId", "safe", "nonce", "safeTxHash", "to", "value", "data", "operation", "safeTxGas", "baseGas",
        "gasPrice", "gasToken", "refundReceiver", "batch", "rows", "signatures",
    ]

    package var json: JSON {
        let (call, terms) = (transaction.call, transaction.gasTerms)
        let owned: [JSON] = signatures.map { ["owner": $0.owner, "signature": $0.bytes.prefixedHex] }
        let object: JSON = [
            "chainId": transaction.chainID, "safe": transaction.safe, "nonce": transaction.nonce,
            "safeTxHash": transaction.hash, "to": call.target, "value": call.value, "data": call.data.prefixedHex,
            "operation": JSON.number("\(call.operation)"), "safeTxGas": terms.safeTxGas, "baseGas": terms.baseGas,
            "gasPrice": terms.gasPrice, "gasToken": terms.gasToken, "refundReceiver": terms.refundReceiver,
            "batch": batch, "rows": rows, "signatures": owned,
        ]
        return object.omittingNulls
    }

    package init(json: JSON) throws {
        try json.refuseKeys(otherThan: Self.keys)
        let transaction: SafeTransaction = try Self.transaction(in: json)
        guard try json.required("safeTxHash") == transaction.hash else {
            throw Failure(
                .mismatch, "the transaction does not have the safeTxHash that the file states, so it was changed",
                next: "Have it shared again; nothing was stored")
        }
        self.transaction = transaction
        batch = try json.optional("batch")
        // Only what describes a row is taken, whatever else the file claims.
        rows = (try json.optional("rows") as [Claims]? ?? []).map {
            Claims(memo: $0.memo, reference: $0.reference, token: $0.token, payout: $0.payout)
        }
        signatures = try json.required("signatures") { list in
            try list.elements { try Self.signature(in: $0, over: transaction.hash) }
        }
    }

    private static func transaction(in json: JSON) throws -> SafeTransaction {
        var terms: SafeTransaction.GasTerms = .none
        (terms.safeTxGas, terms.baseGas) = try (json.required("safeTxGas"), json.required("baseGas"))
        (terms.gasPrice, terms.gasToken) = try (json.required("gasPrice"), json.required("gasToken"))
        terms.refundReceiver = try json.required("refundReceiver")
        let (operation, nonce): (UInt64, UInt64) = try (json.required("operation"), json.required("nonce"))
        guard operation <= 1, nonce <= .largestCount else {
            throw Failure.malformed("no Safe takes this operation or nonce")
        }
        let call = try SafeCall(
            target: json.required("to"), value: json.required("value"), data: json.required("data") { try $0.data() },
            operation: UInt256(operation))
        return try SafeTransaction(
            safe: json.required("safe"), chainID: json.required("chainId"), nonce: nonce, call: call, gasTerms: terms)
    }

    private static func signature(in json: JSON, over hash: Hash) throws -> SafeSignature {
        try json.refuseKeys(otherThan: ["owner", "signature"])
        let owner: Address = try json.required("owner")
        guard let signature = SafeSignature(try json.required("signature") { try $0.data() }, over: hash),
            signature.owner == owner
        else {
            throw Failure(
                .wrongSignature,
                "the signature is not by \(owner) over this transaction: "
                    + "it is another key's, or for another nonce or chain",
                next: "Have that owner sign and share it again; nothing was stored")
        }
        return signature
    }
}
