import Envelope
import Ethereum
import Failures
import Platform
import Review
import Terminal

extension BatchReview {
    /// A payroll or a proof takes its short form, unless `detailed` asks for every fee and claim.
    package func screen(in layout: Layout, detailed: Bool = false) -> [Line] {
        if !detailed, let payroll = payrollScreen(in: layout) { return payroll }
        if !detailed, let proof = proofScreen(in: layout) { return proof }
        guard let group = FeeBumpGroup(wholeOf: self) else {
            let totals: [Total] = totals
            return sections([
                layout.paragraph(heading(over: totals), style: .strong) + layout.fields(overviewFields(of: totals)),
                list(newRecipients: newRecipients, in: layout), placedFindings(in: layout), rows(in: layout),
            ])
        }
        if let safe = safeScreen(of: group, in: layout) { return safe }
        let (summary, fields) = group.text(directory: directory)
        let needsSums: Bool = group.first.outflows.count > 1 || summary.hasSuffix(Review.cutShort)
        let sums: [Review.Field] = needsSums ? self.fields(of: totals.filter { $0.kind != .fee }) : []
        return ReviewCard(summary: summary, totals: sums, findings: findings, fields: fields).screen(in: layout)
    }

    /// A payroll's screen says what has changed, then has one line for each plain payment, and once what those share.
    private func payrollScreen(in layout: Layout) -> [Line]? {
        guard !payrollRows.isEmpty else { return nil }
        let (body, overview) = Parallel.both(over: payrollRows.count) {
            PayrollBody(self, in: layout)?.sections
        } and: {
            PayrollOverview(self).sections(in: layout)
        }
        return body.map { sections(overview + $0) }
    }

    func heading(over totals: [Total]) -> String {
        let chainIDs: [ChainID?] = totals.map(\.asset.chainID).distinct
        let noun: String = reviews.allSatisfy(\.isPayment) ? "payment" : "request"
        var heading: String = pluralized(nonceGroups.count, noun)
        if chainIDs.count == 1 { heading += " on \(directory.chain(chainIDs[0]).label)" }
        if reviews.count > nonceGroups.count { heading += ", in \(reviews.count) signatures that share their nonces" }
        return heading + "."
    }

    func overviewFields(of totals: [Total]) -> [Review.Field] {
        let uncounted: Int = nonceGroups.count { $0.contains { !reviews[$0].isCountable } }
        let subject: String = nonceGroups.count == 1 ? "it" : "\(uncounted) of them"
        return fields(of: totals) + (uncounted > 0 ? [("Not counted", "whatever else \(subject) may do")] : [])
    }

    private func fields(of totals: [Total]) -> [Review.Field] {
        let namesChains: Bool = totals.contains { $0.asset.chainID != totals[0].asset.chainID }
        return totals.map {
            ($0.kind.label, amount(of: $0) + (namesChains ? " on \(directory.chain($0.asset.chainID).label)" : ""))
        }
    }

    private func amount(of total: Total) -> String {
        if total.kind == .nft { return "\(total.amount) of the collection \(total.asset.id.contract ?? .zero)" }
        return total.amount == .max
            ? "unlimited \(directory.describe(total.asset))" : directory.describe(total.amount, of: total.asset)
    }

    func list(newRecipients: [Address], in layout: Layout) -> [Line] {
        guard !newRecipients.isEmpty else { return [] }
        let heading: String =
            "\(pluralized(newRecipients.count, "new recipient")), not in your contacts and never paid before:"
        let rows: [[Line]] = Parallel.map(newRecipients) { layout.row($0.description, indent: 2) }
        return layout.paragraph(heading, style: .strong) + rows.joined()
    }

    func placedFindings(omitting shown: Set<Finding> = [], in layout: Layout) -> [Line] {
        var numbers: [Finding: [Int]] = [:]
        var order: [Finding] = []
        for (place, payment) in nonceGroups.enumerated() {
            for finding in payment.flatMap({ reviews[$0].findings }) where !shown.contains(finding) {
                if numbers[finding] == nil { order.append(finding) }
                if numbers[finding]?.last != place + 1 { numbers[finding, default: []].append(place + 1) }
            }
        }
        return order.gravestFirst.flatMap { $0.screen(in: layout, places: numbers[$0, default: []]) }
    }
}

extension Review {
    /// An execution may hold many payments.
    fileprivate var isPayment: Bool { request.payload.kind == .transaction && safeReading == nil }
}

extension Total.Kind {
    var label: String {
        switch self {
        case .payment: "Sent in all"
        case .nft: "NFTs sent"
        case .allowance: "Others may take"
        case .fee: "Fees, at most"
        }
    }
}
