import Envelope
import Ethereum
import Failures
import Review
import Terminal

// A Safe transaction with several payments reads as a wallet's batch does: a short row for each plain payment, and any
// other call in full.
extension BatchReview {
    /// Returns nil unless the group is such a Safe transaction.
    func safeScreen(of group: FeeBumpGroup, in layout: Layout) -> [Line]? {
        guard let (heading, body) = safeRows(of: group, numberedAfter: "#", in: layout) else { return nil }
        return sections([
            layout.paragraph(heading, style: .strong) + layout.fields(overviewFields(of: totals)),
            list(newRecipients: newRecipients, in: layout), findingsByRow(of: group.first, in: layout), body,
        ])
    }

    func findingsByRow(of review: Review, omitting shown: Set<Finding> = [], in layout: Layout) -> [Line] {
        var places: [Finding: [Int]] = [:]
        for (index, row) in (review.safeReading?.rows ?? []).enumerated() {
            for finding in row.findings.distinct { places[finding.strict, default: []].append(index + 1) }
        }
        return findings.filter { !shown.contains($0) }.gravestFirst.flatMap {
            $0.screen(in: layout, places: places[$0.strict] ?? [])
        }
    }

    /// The body holds the rows, and then every line of the review that belongs to none of them.
    func safeRows(of group: FeeBumpGroup, numberedAfter prefix: String, in layout: Layout) -> (
        heading: String, body: [Line]
    )? {
        let review: Review = group.first
        guard let reading = review.safeReading, let heading = safeHeading(of: review) else { return nil }
        let transfers: [Transfer?] = reading.rows.map(\.transfer)

        let text = review.textByRow
        var tokensShown: Set<ChainAsset> = []
        var rows: [Line] = []
        for (index, (row, fields)) in zip(reading.rows, text.rows).enumerated() {
            let number: String = "\(prefix)\(index + 1)"
            guard let transfer = transfers[index] else {
                rows += layout.paragraph("\(number) \(review.summary(of: row))", style: .strong) + layout.fields(fields)
                continue
            }
            let asset = ChainAsset(chainID: review.chainID, id: transfer.asset)
            rows += self.row(number, paying: transfer, on: review.chainID, in: layout)
            rows += contractRow(of: asset, shown: &tokensShown, in: layout)
            rows += row.claims.fields.flatMap { layout.row("\($0.label.lowercased()): \($0.value)", indent: 4) }
        }
        let (summary, rest) = group.addingAlternatives(to: (heading, text.rest), directory: directory)
        return (summary, rows + [""] + layout.fields(rest))
    }

    /// Returns nil unless the review is of a Safe transaction with several payments.
    func safeHeading(of review: Review) -> String? {
        guard let reading = review.safeReading else { return nil }
        let plainCount: Int = reading.rows.count { $0.transfer != nil }
        guard plainCount > 1 else { return nil }
        let count: String = pluralized(reading.rows.count, plainCount == reading.rows.count ? "payment" : "call")
        return "\(count) from \(directory.describe(safe: reading.use.safe, on: review.chainID)) on "
            + "\(directory.chain(review.chainID).label), as one Safe transaction. \(reading.use.role.sentence)"
    }
}

extension SafeUse.Role {
    fileprivate var sentence: String {
        switch self {
        case .signature: "You sign this as an owner of the Safe."
        case .approval: "You carry it out, and that is also your signature as an owner."
        case .relay: "You carry it out with the signatures that it holds."
        }
    }
}
