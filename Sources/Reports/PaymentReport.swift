import Accounts
import Books
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Review
import Terminal

/// What `broadcast`, `status` and the other commands about payments print.
package struct PaymentReport {
    package let entries: [(payment: Payment, advice: String?)]
    package let messages: [Message]
    package var safeTransactions: [SafeProposal] = []
    /// Transactions in the node's pool that this watcher did not send.
    package var foreign: [ForeignTransaction] = []
    /// The drafts that an old response has left unanswered.
    package var stillWaiting: [UUID] = []
    /// The one row that was asked for by its reference. Its batch is then not summed up.
    package var reference: String?
    private let store: Store

    package init(_ groups: [PaymentStatuses], messages: [Message] = [], in store: Store) {
        entries = groups.flatMap { statuses in statuses.payments.map { ($0, statuses.advice(for: $0)) } }
        self.messages = messages
        self.store = store
    }

    package var isEmpty: Bool { entries.isEmpty && messages.isEmpty && safeTransactions.isEmpty && foreign.isEmpty }

    package func json() throws -> JSON {
        let rows: [PayoutRow] = try PayoutRows(entries.map(\.payment), in: store).rows
        var report: JSON = [
            "transactions": zip(entries, rows).map { $0.payment.json(advice: $0.advice).merging($1.naming) }
        ]
        if !messages.isEmpty { report = report.merging(["signatures": messages.map(\.json)]) }
        if !foreign.isEmpty { report = report.merging(["foreign": foreign.map(\.json)]) }
        if !stillWaiting.isEmpty { report = report.merging(["stillWaiting": stillWaiting]) }
        let summaries: [BatchSummary] = try summaries()
        if !summaries.isEmpty { report = report.merging(["batches": summaries]) }
        return report.merging(try safeReport.json())
    }

    package func lines(in layout: Layout) throws -> [Line] {
        let currencies: [ChainID: [AssetInfo]] = try TokenTable(store).assets(
            on: entries.map(\.payment.chainID) + safeTransactions.map(\.chainID))
        let purposes: [String] = entries.map { $0.payment.purpose(among: currencies[$0.payment.chainID] ?? []) }
        let rows = try PayoutRows(entries.map(\.payment), in: store)
        let payments: [[Line]] =
            entries.count > 3 ? [table(rows, purposes, in: layout)] : details(rows, purposes, in: layout)
        let batches: [[Line]] = try summaries().map { $0.lines(in: layout) }
        let signatures: [[Line]] = messages.sections(in: layout)
        let safes: [[Line]] = try safeReport.blocks(in: layout, currencies: currencies)
        let warnings: [[Line]] = (foreign.map(\.advice) + oldAnswerWarnings).map {
            layout.paragraph($0, style: .warning)
        }
        return Array(
            (payments + signatures + safes + batches + warnings).filter { !$0.isEmpty }.joined(separator: [""]))
    }

    private var safeReport: SafeQueueReport {
        SafeQueueReport(proposals: safeTransactions, messages: messages, reference: reference, store: store)
    }

    private func summaries() throws -> [BatchSummary] {
        guard reference == nil else { return [] }
        let names: [String] = entries.compactMap(\.payment.batch) + safeTransactions.compactMap(\.batch)
        return try Dictionary(keepingFirst: names.map { ($0.lowercased(), $0) }).values.sorted().map {
            try BatchSummary(of: $0, in: store)
        }
    }

    private var oldAnswerWarnings: [String] {
        guard let first = stillWaiting.first else { return [] }
        let others: String = stillWaiting.count > 1 ? " and \(stillWaiting.count - 1) more" : ""
        return [
            "This answer is an old one. Still waiting for the signer: \(first)\(others). "
                + "`show --unsigned` emits that again."
        ]
    }

    private func details(_ rows: PayoutRows, _ purposes: [String], in layout: Layout) -> [[Line]] {
        entries.enumerated().map { index, entry in
            let advice: [(label: String, value: String)] = entry.advice.map { [("Next", $0)] } ?? []
            return [Line("\(entry.payment.state.rawValue)  \(entry.payment.id)", style: entry.payment.style)]
                + layout.fields([("Does", purposes[index])] + rows.rows[index].fields + entry.payment.fields + advice)
        }
    }

    /// A line for each payment, then for each state its count and the advice for the first payment in it.
    private func table(_ payouts: PayoutRows, _ purposes: [String], in layout: Layout) -> [Line] {
        let rows: [[String]] = zip(payouts.rows, purposes).map { row, purpose in
            [row.payment.shortID, "\(row.payment.nonce)", row.payment.state.rawValue] + row.labels + [purpose]
        }
        let states: [(label: String, value: String)] = Payment.State.allCases.compactMap { state in
            let group: [(payment: Payment, advice: String?)] = entries.filter { $0.payment.state == state }
            guard let first = group.first else { return nil }
            let advice: String = first.advice.map { ". The first is \(first.payment.shortID). \($0)" } ?? ""
            return (state.rawValue, pluralized(group.count, "payment") + advice)
        }
        return layout.table(omittingEmpty: ["Id", "Nonce", "State"] + PayoutRow.headings + ["Does"], rows) + [""]
            + layout.fields(states)
    }

    package func print(on console: Console) throws { try console.result(json(), lines(in: console.layout)) }

    /// Prints the report with `failure` beside it, and ends the command with that failure's status.
    package func print(on console: Console, failingWith failure: Failure) throws -> Never {
        try console.result(json().merging(failure.json), lines(in: console.layout))
        console.note(failure.lines)
        throw Reported(failure.code)
    }
}

extension Payment {
    fileprivate func json(advice: String?) -> JSON {
        [
            "id": id, "from": sender, "nonce": nonce, "hash": hash, "state": state.rawValue, "chainId": chainID,
            "to": transfer?.recipient ?? transaction.call.to, "token": transfer?.asset.contract,
            "amount": transfer?.amount ?? transaction.call.value, "received": received,
            "block": inclusion?.block, "replacedBy": status.outcome == .replaced ? inclusion?.hash : nil,
            "contract": createdContract,
            "batch": batch, "reference": claims.reference, "memo": claims.memo, "advice": advice,
        ]
    }

    fileprivate var style: Line.Style {
        [.failed, .dropped, .replaced, .unknown].contains(state) ? .warning : .strong
    }

    fileprivate var fields: [(label: String, value: String)] {
        let fields: [(String, String?)] = [
            ("From", "\(sender), nonce \(nonce)"), ("Batch", batch),
            ("Reference", claims.reference), ("Memo", claims.memo), ("Hash", hash?.description),
            ("Block", inclusion.map { "\($0.block)" }), ("Contract", createdContract?.description),
        ]
        return fields.compactMap { label, value in value.map { (label, $0) } }
    }
}

extension DraftedPayment {
    /// What reached the recipient of a transfer that has been made.
    var received: UInt256? { status.outcome == .confirmed ? inclusion?.shortAmount ?? transfer?.amount : nil }

    func purpose(among currencies: [AssetInfo]) -> String {
        guard let transfer else { return call.to.map { "call \($0)" } ?? "create a contract" }
        let denomination: Denomination? = currencies.first { $0.id == transfer.asset }?.denomination ?? claims.token
        let text: (UInt256) -> String = { denomination?.format($0) ?? "\($0) units" }
        let shortfall = inclusion?.shortAmount.map { ", of which \(text($0)) arrived" } ?? ""
        return "pay \(text(transfer.amount)) to \(transfer.recipient)\(shortfall)"
    }
}

extension ForeignTransaction {
    fileprivate var json: JSON { ["from": sender, "nonce": nonce, "hash": hash, "advice": advice] }
}

extension [Message] {
    /// A proof has a message for each of its addresses, so those are only counted.
    fileprivate func sections(in layout: Layout) -> [[Line]] {
        let proofIDs: [String?] = map { ProofMessage(askedBy: $0.request)?.challenge.id }
        let byProof: [String?: [Message]] = Dictionary(grouping: zip(proofIDs, self), by: \.0).mapValues { $0.map(\.1) }
        let proofs: [[Line]] = proofIDs.compactMap { $0 }.distinct.map { id in
            let states: [Payment.State] = byProof[id, default: []].map(\.state)
            let counts: [String] = states.distinct.map { state in
                "\(pluralized(states.count { $0 == state }, "message")) \(state.rawValue)"
            }
            return layout.paragraph("Proof \(id): \(counts.joined(separator: ", ")).", style: .strong)
                + layout.paragraph("`proof list` says how far it is, and `proof export` writes it.", indent: 2)
        }
        return byProof[nil, default: []].map { $0.lines(in: layout) } + proofs
    }
}

extension Message {
    fileprivate var json: JSON {
        [
            "id": request.id, "from": request.from, "kind": request.payload.kind.rawValue, "signature": signature,
            "state": state.rawValue, "authorization": authorization,
        ]
    }

    /// The signature has a line to itself, so that it can be copied whole.
    fileprivate func lines(in layout: Layout) -> [Line] {
        [Line("\(state.rawValue)  \(request.id)", style: .strong)]
            + layout.fields([("Kind", request.payload.kind.rawValue), ("From", request.from?.description ?? "")])
            + (signature.map { [Line($0.description)] } ?? [])
    }
}
