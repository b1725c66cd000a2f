import Envelope
import Ethereum
import Failures
import Review

extension BatchReview {
    private static let maxCardRows: Int = 50

    /// One payment in full, or a row for each of many. Fee bumps and cancels are counted and not listed.
    package func briefCard(adding more: [Finding] = []) -> ReviewCard {
        let payments: [Review] = nonceGroups.compactMap(\.first).map { reviews[$0] }
        let (summary, lines) = payments.count == 1 ? briefText(of: payments[0]) : list(payments)
        let replacements: Int = reviews.count - payments.count
        let signedInAdvance: [Review.Field] =
            replacements > 0 ? [("Signed in advance", pluralized(replacements, "replacement"))] : []
        return ReviewCard(summary: summary, findings: more + findings, fields: lines + signedInAdvance)
    }

    /// A Safe's payroll has its totals and a row for each payment, as a wallet's batch has.
    private func briefText(of review: Review) -> (summary: String, lines: [Review.Field]) {
        guard let reading = review.safeReading, let heading = safeHeading(of: review) else { return review.text }
        let rows: [Review.Field] = Self.numbered(reading.rows) { row in
            guard let transfer = row.transfer else { return review.summary(of: row) }
            let asset = ChainAsset(chainID: review.chainID, id: transfer.asset)
            return "\(directory.describe(transfer.amount, of: asset)) to \(directory.describe(transfer.recipient))"
                + row.claims.payout.remark
        }
        return (heading, overviewFields(of: totals) + rows + review.textByRow.rest)
    }

    private func list(_ payments: [Review]) -> (summary: String, lines: [Review.Field]) {
        let rows: [Review.Field] = Self.numbered(payments) { $0.summary + $0.request.claims.payout.remark }
        return ("\(payments.count) payments", overviewFields(of: totals) + rows + [("Batch digest", "\(digest)")])
    }

    private static func numbered<Item>(_ items: [Item], as text: (Item) -> String) -> [Review.Field] {
        var rows: [Review.Field] = items.prefix(maxCardRows).enumerated().map { ("\($0 + 1)", text($1)) }
        if items.count > rows.count { rows.append(("And", "\(items.count - rows.count) more")) }
        return rows
    }
}

extension PayoutClaims {
    fileprivate var remark: String { quotedName.map { " For \($0)." } ?? "" }
}
