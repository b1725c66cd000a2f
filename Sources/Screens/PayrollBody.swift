import Envelope
import Ethereum
import Failures
import Platform
import Review
import Terminal

/// A payroll's rows: one line for each plain payment, and once what those share. Anything else is shown in full.
struct PayrollBody {
    private let batch: BatchReview
    private let layout: Layout
    private let table: PayrollTable
    private let groups: [[FeeBumpGroup]]
    private let soleGroup: FeeBumpGroup?
    private let terms: SharedTerms?

    /// Gives nil unless the payroll's transactions have one sender and one type.
    init?(_ batch: BatchReview, in layout: Layout) {
        let groups: [[FeeBumpGroup]] = Parallel.map(batch.nonceGroups) {
            FeeBumpGroup.all(in: $0.map { batch.reviews[$0] })
        }
        let own: [FeeBumpGroup] = batch.payrollRows.compactMap {
            $0.place.call == nil ? groups[$0.place.group][0] : nil
        }
        terms = SharedTerms(of: own)
        guard own.isEmpty || terms != nil else { return nil }
        self.batch = batch
        self.layout = layout
        self.groups = groups
        soleGroup = FeeBumpGroup(wholeOf: batch)
        table = PayrollTable(batch, in: layout)
    }

    var sections: [[Line]] {
        let key: String = "A name in quotes is unverified. --details shows each fee, price, memo and reference."
        return [
            layout.paragraph(key, style: .strong) + Parallel.flatMap(groups.indices, entries),
            layout.fields(sharedFields),
        ]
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
