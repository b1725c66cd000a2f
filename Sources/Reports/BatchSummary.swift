import Codecs
import Database
import Ethereum
import Failures
import Payments
import Terminal

/// A whole batch in a few lines: how much of it is paid, and what to do about the rest.
package struct BatchSummary {
    private let standing: BatchStanding
    private let paid: PayoutTotals
    private let unpaid: PayoutTotals

    /// It is read from the store, and asks no node.
    package init(of batch: String, in store: Store) throws {
        standing = try BatchStanding(of: batch, in: store)
        let rows = try PayoutRows(standing.rows, in: store)
        paid = try rows.totals { $0.isPaid }
        unpaid = try rows.totals { !$0.isPaid }
    }

    func lines(in layout: Layout) -> [Line] {
        let heading: String =
            "Batch \(standing.name): \(standing.paidCount) of \(pluralized(standing.rows.count, "row")) paid"
        let fields: [(label: String, value: String)] = [
            ("Paid", paid.text), ("Not paid", unpaid.text), ("Next", standing.advice.joined(separator: " ")),
        ]
        return layout.paragraph(heading, style: .strong) + layout.fields(fields.filter { !$0.value.isEmpty })
    }
}

extension BatchSummary {
    /// The batch as one row of the page. `version` changes whenever the state of a row does.
    package var overview: JSON {
        let rows: [any DraftedPayment] = standing.rows
        let states: [String] = rows.map { "\($0.id) \($0.state.rawValue)" }
        let mayResend: Bool = rows.contains { row in
            guard let payment = row as? Payment else { return false }
            return [.signed, .dropped].contains(payment.state) && !payment.isSignOnly
        }
        return [
            "name": standing.name, "rowCount": rows.count, "paidCount": standing.paidCount, "state": state,
            "paid": paid.text, "unpaid": unpaid.text, "advice": standing.advice.joined(separator: " "),
            "mayResend": mayResend, "version": Hash(keccak: Bytes(states.joined().utf8)),
        ]
    }

    /// One word for the whole batch.
    private var state: String {
        let rows: [any DraftedPayment] = standing.rows
        if standing.paidCount == rows.count { return RowOutcome.paid.rawValue }
        if rows.contains(where: { $0.status.isPending }) { return Payment.State.pending.rawValue }
        if rows.allSatisfy({ $0.state == .discarded }) { return Payment.State.discarded.rawValue }
        let outcomes: [RowOutcome] = rows.map { $0.outcome }
        return ([.unknown, .open].first(where: outcomes.contains) ?? .unpaid).rawValue
    }
}

extension BatchSummary: JSONConvertible {
    package var json: JSON {
        let counts: [JSON.Member] = RowOutcome.allCases.map { outcome in
            JSON.Member(outcome.rawValue, standing.rows.count { $0.outcome == outcome }.json)
        }
        let advice: [String] = standing.advice
        return [
            "name": standing.name, "rows": standing.rows.count, "states": JSON.object(counts), "paid": paid,
            "notPaid": unpaid, "advice": advice.isEmpty ? nil : advice.joined(separator: " "),
        ]
    }
}
