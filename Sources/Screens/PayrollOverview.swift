import Ethereum
import Review
import Terminal

/// The sections before a payroll's rows: its totals, what has changed, and every finding that the lead does not give.
struct PayrollOverview {
    private let batch: BatchReview
    private let totals: [Total]
    private let soleGroup: FeeBumpGroup?

    init(_ batch: BatchReview) {
        self.batch = batch
        totals = batch.totals
        soleGroup = FeeBumpGroup(wholeOf: batch)
    }

    func sections(in layout: Layout) -> [[Line]] {
        let lead = PayrollLead(batch)
        let findings: [Line] =
            soleGroup.map { batch.findingsByRow(of: $0.first, omitting: lead.findings, in: layout) }
            ?? batch.placedFindings(omitting: lead.findings, in: layout)
        return [
            layout.paragraph(heading, style: .strong) + layout.fields(totalFields), lead.lines(in: layout),
            batch.list(newRecipients: lead.newRecipientsWithoutRow, in: layout), findings,
        ]
    }

    private var heading: String {
        guard let soleGroup, let heading = batch.safeHeading(of: soleGroup.first) else {
            return batch.heading(over: totals)
        }
        return soleGroup.addingAlternatives(to: (heading, []), directory: batch.directory).summary
    }

    private var totalFields: [Review.Field] {
        let chainID: ChainID? = batch.payrollRows[0].chainID
        guard totals.allSatisfy({ $0.asset.chainID == chainID }) else {
            // The heading names no chain then, and a row never does.
            let network: String = batch.directory.chain(chainID).label
            return batch.overviewFields(of: totals) + [("One-line payments", "all on \(network)")]
        }
        let isSent: (Total) -> Bool = { total in
            total.kind == .payment && total.amount != .max && batch.directory.denomination(of: total.asset) != nil
        }
        let sent: [String] = totals.filter(isSent).map { batch.directory.grouped($0.amount, of: $0.asset) }
        guard !sent.isEmpty else { return batch.overviewFields(of: totals) }
        return [(Total.Kind.payment.label, sent.joined(separator: " and "))]
            + batch.overviewFields(of: totals.filter { !isSent($0) })
    }
}
