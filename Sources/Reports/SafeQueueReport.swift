import Accounts
import Codecs
import Database
import Ethereum
import Payments
import Terminal

/// The Safes' part of a `PaymentReport`: their transactions and messages, and who has signed them.
struct SafeQueueReport {
    let proposals: [SafeProposal]
    let messages: [Message]
    /// The one row to list, if it was asked for by its reference.
    let reference: String?
    let store: Store

    /// A home with no Safe gets none of these fields.
    func json() throws -> JSON {
        guard try !proposals.isEmpty || !SafeTable(store).all().isEmpty else { return [:] }
        let report: JSON = ["safeTransactions": try proposals.map { try $0.json(in: store) }]
        let wholes: [SafeMessage] = try safeMessages()
        return wholes.isEmpty ? report : report.merging(["safeMessages": wholes.map(\.json)])
    }

    func blocks(in layout: Layout, currencies: [ChainID: [AssetInfo]]) throws -> [[Line]] {
        try proposals.map { try lines(of: $0, among: currencies[$0.chainID] ?? [], in: layout) }
            + safeMessages().map { try lines(of: $0, in: layout) }
    }

    private func safeMessages() throws -> [SafeMessage] {
        var seen: Set<Hash> = []
        return try messages.compactMap(SafeMessages(store).safeMessage).filter { seen.insert($0.hash).inserted }
    }

    private func lines(of proposal: SafeProposal, among currencies: [AssetInfo], in layout: Layout) throws -> [Line] {
        let name: (Address) throws -> String = SafeOwners(store).name
        let signers: String = try proposal.signedBy.map(name).joined(separator: ", ")
        let fields: [(String, String?)] = [
            ("Does", proposal.purpose(among: currencies)),
            ("Safe", "\(try name(proposal.safe)), nonce \(proposal.nonce)"),
            ("Signatures", try proposal.progress(naming: name)), ("Signed by", signers.isEmpty ? nil : signers),
            ("Batch", proposal.batch), ("Memo", proposal.claims.memo), ("SafeTxHash", proposal.hash.description),
            (proposal.wasReplaced ? "Replaced in" : "Executed in", proposal.inclusion?.hash.description),
            ("Block", proposal.inclusion.map { "\($0.block)" }), ("Next", proposal.advice),
        ]
        let isTrouble: Bool = [.failed, .replaced, .unknown].contains(proposal.state)
        return [Line("\(proposal.state.rawValue)  \(proposal.id)", style: isTrouble ? .warning : .strong)]
            + layout.fields(fields.compactMap { label, value in value.map { (label, $0) } })
            + (try rowLines(of: proposal, among: currencies, in: layout))
    }

    /// Whom a single call pays, or else a line for each call.
    private func rowLines(of proposal: SafeProposal, among currencies: [AssetInfo], in layout: Layout) throws -> [Line]
    {
        let payouts: [PayoutRow] = try PayoutRows(proposal.rows, in: store).rows
        guard payouts.count > 1 else {
            return layout.fields(
                payouts[0].fields + (proposal.rows[0].claims.reference.map { [("Reference", $0)] } ?? []))
        }
        let rows: [[String]] = proposal.rows.enumerated()
            .filter { reference == nil || $1.claims.reference == reference }
            .map { ["\($0 + 1)", $1.outcome.rawValue] + payouts[$0].labels + [$1.purpose(among: currencies)] }
        return layout.table(omittingEmpty: ["Row", "State"] + PayoutRow.headings + ["Does"], rows)
    }

    /// The signature has a line to itself, so that it can be copied whole.
    private func lines(of message: SafeMessage, in layout: Layout) throws -> [Line] {
        let waiting: [String] = try message.owners.filter { !message.signedBy.contains($0) }.map(SafeOwners(store).name)
        let count: String = "\(message.signedBy.count) of \(message.threshold)"
        guard let signature = message.signature else {
            return layout.paragraph(
                "The Safe \(message.safe.name) has \(count) signatures for this message, and waits for "
                    + "\(waiting.joined(separator: " or ")). "
                    + "`show` with the id above and `--owner WHO` emits it for another."
            )
        }
        return layout.paragraph("The signature of the Safe \(message.safe.name), by \(count) owners:") + [
            Line(signature.prefixedHex)
        ]
    }
}

extension SafeProposal {
    fileprivate func json(in store: Store) throws -> JSON {
        let named: [JSON] = try zip(rows, PayoutRows(rows, in: store).rows).map { $0.json.merging($1.naming) }
        return [
            "id": id, "safe": safe, "nonce": nonce, "safeTxHash": hash, "threshold": threshold, "signedBy": signedBy,
            "state": state.rawValue, "chainId": chainID, "waitingFor": isOpen ? waitingFor : [],
            "isRejection": transaction.isRejection, "hash": wasReplaced ? nil : inclusion?.hash,
            "replacedBy": wasReplaced ? inclusion?.hash : nil, "block": inclusion?.block, "batch": batch,
            "rows": named, "advice": advice,
        ]
    }

    package func purpose(among currencies: [AssetInfo]) -> String {
        if transaction.isRejection { return "reject whatever else has this nonce" }
        if rows.allSatisfy({ $0.call.to == safe && !$0.call.data.isEmpty }) { return "change the Safe itself" }
        guard rows.count > 1 else {
            return transaction.call.operation == 0
                ? rows[0].purpose(among: currencies) : "run the code at \(transaction.call.target) as the Safe"
        }
        return rows.allSatisfy { $0.transfer != nil } ? "pay \(rows.count) rows" : "make \(rows.count) calls"
    }
}

extension SafeRow {
    fileprivate var json: JSON {
        [
            "to": transfer?.recipient ?? call.to, "token": transfer?.asset.contract,
            "amount": transfer?.amount ?? call.value,
            "received": received, "reference": claims.reference, "memo": claims.memo, "state": outcome.rawValue,
        ]
    }
}

extension SafeMessage {
    fileprivate var json: JSON {
        [
            "safe": safe.address, "messageHash": hash, "threshold": threshold, "signedBy": signedBy,
            "signature": signature?.prefixedHex,
        ]
    }
}
