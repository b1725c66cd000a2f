import Envelope
import Ethereum
import Failures
import Platform
import Review
import Terminal

/// The short form of a batch: what has changed, one line for each plain payment, and once what those share. Anything
/// else in the batch is shown in full, and so is every finding that the lead does not give.
struct PayrollScreen {
    private let batch: BatchReview
    private let layout: Layout
    private let rows: [PayrollRow]
    private let table: PayrollTable
    private let groups: [[FeeBumpGroup]]
    private let terms: SharedTerms?

    /// Gives nil unless the batch is a payroll whose transactions have one sender and one type.
    init?(_ batch: BatchReview, in layout: Layout) {
        let rows: [PayrollRow] = batch.payrollRows
        guard !rows.isEmpty else { return nil }
        let groups: [[FeeBumpGroup]] = Parallel.map(batch.nonceGroups) {
            FeeBumpGroup.all(in: $0.map { batch.reviews[$0] })
        }
        let own: [FeeBumpGroup] = rows.filter { $0.place.call == nil }.map { groups[$0.place.group][0] }
        terms = SharedTerms(of: own)
        guard own.isEmpty || terms != nil else { return nil }
        self.batch = batch
        self.layout = layout
        self.rows = rows
        self.groups = groups
        table = PayrollTable(rows, of: batch, in: layout)
    }

    /// The batch is one Safe transaction, and nothing else.
    private var soleGroup: FeeBumpGroup? { groups.count == 1 && groups[0].count == 1 ? groups[0][0] : nil }

    var lines: [Line] {
        let key: String = "A name in quotes is unverified. --details shows each fee, price, memo and reference."
        let (body, overview) = Parallel.both(over: rows.count) {
            [
                layout.paragraph(key, style: .strong) + Parallel.flatMap(groups.indices, entries),
                layout.fields(sharedFields),
            ]
        } and: {
            self.overview
        }
        return sections(overview + body)
    }

    /// These sections come before the rows.
    private var overview: [[Line]] {
        let lead = PayrollLead(rows, of: batch)
        let listed = Set(rows.map(\.transfer.recipient))
        let findings: [Line] =
            soleGroup.map { batch.findingsByRow(of: $0.first, omitting: lead.findings, in: layout) }
            ?? batch.placedFindings(omitting: lead.findings, in: layout)
        return [
            layout.paragraph(heading, style: .strong) + layout.fields(totals), lead.lines(in: layout),
            batch.list(newRecipients: batch.newRecipients.filter { !listed.contains($0) }, in: layout), findings,
        ]
    }

    private var heading: String {
        guard let soleGroup, let heading = batch.safeHeading(of: soleGroup.first) else { return batch.heading }
        return soleGroup.addingAlternatives(to: (heading, []), directory: batch.directory).summary
    }

    private var totals: [Review.Field] {
        let all: [Total] = batch.totals
        guard all.allSatisfy({ $0.asset.chainID == rows[0].chainID }) else {
            // The heading names no chain then, and a row never does.
            let network: String = batch.directory.chain(rows[0].chainID).label
            return batch.overviewFields(of: all) + [("One-line payments", "all on \(network)")]
        }
        let isSent: (Total) -> Bool = { total in
            total.kind == .payment && total.amount != .max && batch.directory.denomination(of: total.asset) != nil
        }
        let sent: [String] = all.filter(isSent).map { batch.directory.grouped($0.amount, of: $0.asset) }
        guard !sent.isEmpty else { return batch.overviewFields(of: all) }
        return [(Total.Kind.payment.label, sent.joined(separator: " and "))]
            + batch.overviewFields(of: all.filter { !isSent($0) })
    }

    private func entries(at place: Int) -> [Line] {
        groups[place].enumerated().flatMap { rank, group -> [Line] in
            if rank == 0, let row = table.lines(at: PayrollRow.Place(group: place)) {
                return row + (terms?.differences(of: group) ?? []).flatMap { layout.row($0, indent: 4) }
            }
            let number: String = batch.number(of: group, at: place, rank: rank)
            // Another owner's signature of the same Safe transaction has the same rows.
            let isLeader: Bool = group.first.request.signingHash == groups[place][0].first.request.signingHash
            guard isLeader, let heading = batch.safeHeading(of: group.first) else {
                let (summary, fields) = group.text(directory: batch.directory)
                return layout.paragraph("\(number) \(summary)", style: .strong) + layout.fields(fields)
            }
            let calls: [Line] = rank == 0 ? calls(of: group.first, at: place) : []
            guard soleGroup == nil else { return calls }
            let (summary, rest) = safeText(of: group, under: heading)
            return layout.paragraph("\(number) \(summary)", style: .strong) + calls + layout.fields(rest)
        }
    }

    private func calls(of review: Review, at group: Int) -> [Line] {
        zip(review.safeReading?.rows ?? [], review.textByRow.rows).enumerated().flatMap { index, call in
            let place = PayrollRow.Place(group: group, call: index)
            return table.lines(at: place)
                ?? layout.paragraph("\(batch.number(of: place)) \(review.summary(of: call.0))", style: .strong)
                + layout.fields(call.1)
        }
    }

    private func safeText(of group: FeeBumpGroup, under heading: String) -> (summary: String, lines: [Review.Field]) {
        group.addingAlternatives(to: (heading, group.first.textByRow.rest), directory: batch.directory)
    }

    /// The heading names the Safe and its chain, and one digest covers the two hashes that it is made of. A batch
    /// contract has its line only where it is one of Safe's.
    private static func addsToHeading(_ field: Review.Field) -> Bool {
        switch field {
        case ("Network", _), ("Safe", _), ("domain.chainId", _), ("domain.verifyingContract", _), ("Domain Hash", _),
            ("Message Hash", _), ("Batch through", _), ("Message type", "SafeTx"), ("Refund", "none"),
            ("Safe gas", "0, and 0 base gas"):
            false
        default: true
        }
    }

    private var sharedFields: [Review.Field] {
        let ofSafe: [Review.Field] =
            soleGroup.map { safeText(of: $0, under: "").lines.filter(Self.addsToHeading) } ?? []
        // The hashes of a lone request cover all of it already.
        let digest: [Review.Field] = batch.reviews.count > 1 ? [("Batch digest", "\(batch.digest)")] : []
        return (terms?.fields(directory: batch.directory) ?? []) + table.tokenFields + ofSafe + digest
    }
}
