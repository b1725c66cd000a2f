import Codecs
import Envelope
import Ethereum
import Failures
import Review
import Terminal

/// The lines that lead a payroll's review: what is new or has changed, and what the request claims of its rates.
struct PayrollLead {
    /// With more kinds of change than this, the former amounts are left out and the percentages stay.
    private static let maxAmountsRecalled: Int = 4

    private let batch: BatchReview
    private let rows: [PayrollRow]
    /// Each of these rows has a `repeat-payment` warning, which the lead gives in place of one warning for each.
    private let repeated: [PayrollRow.Place: Finding]

    init(_ batch: BatchReview) {
        self.batch = batch
        rows = batch.payrollRows
        repeated = batch.repeatsOfEarlierBatches
    }

    private var directory: ReviewIndex { batch.directory }

    /// The lead stands for these findings.
    var findings: Set<Finding> { Set(repeated.values) }

    /// The lead names only those new recipients that have a row.
    var newRecipientsWithoutRow: [Address] {
        let listed = Set(rows.map(\.transfer.recipient))
        return batch.newRecipients.filter { !listed.contains($0) }
    }

    func lines(in layout: Layout) -> [Line] {
        let fields: [Review.Field] = [
            clock, newPayees, newAddresses, extras, otherAmounts, otherPrices, missing, repeats, samePrices, rates,
        ].flatMap { $0 }
        guard !fields.isEmpty else { return [] }
        let heading: String = batch.changes == nil ? "To check:" : "Since these people were last paid:"
        return layout.paragraph(heading, style: .strong) + layout.fields(fields)
    }

    private func field(_ label: String, _ places: [PayrollRow.Place], _ remark: String) -> [Review.Field] {
        places.isEmpty ? [] : [(label, batch.numbers(of: places) + remark)]
    }

    private var clock: [Review.Field] {
        guard let (now, last) = batch.clockBehindJournal else { return [] }
        let times: [String] = [now, last].map { Timestamp.text($0) ?? "\($0)" }
        return [("Clock is behind", "it says \(times[0]), and the journal has an entry of \(times[1])")]
    }

    private var newPayees: [Review.Field] {
        let strangers = Set(batch.newRecipients)
        var (unknown, named): ([PayrollRow.Place], [PayrollRow.Place]) = ([], [])
        for row in rows {
            if strangers.contains(row.transfer.recipient) {
                unknown.append(row.place)
            } else if case .neverPaid = row.change {
                named.append(row.place)
            }
        }
        return field("New payee", unknown, ": not in your contacts and never paid before")
            + field("First payment", named, ": known here, but not paid on this chain before")
    }

    private var newAddresses: [Review.Field] {
        rows.compactMap { row in
            guard let former = batch.changes?.formerAddresses[row.place] else { return nil }
            let name: String = row.claims.quotedName ?? ""
            return ("New address", "\(batch.number(of: row.place)): \(name) had \(directory.describe(former))")
        }
    }

    private var extras: [Review.Field] {
        let extra: [PayrollRow] = rows.filter { if case .extra = $0.change { true } else { false } }
        return field("Extra payment", extra.map(\.place), ": this person has more rows than last time")
    }

    /// The rows that claim a price, as their last payment did.
    private var pricedAgain: [(row: PayrollRow, now: Conversion, last: Conversion, time: UInt64)] {
        rows.compactMap { row in
            guard let now = row.claims.conversion, let payment = row.change?.lastPayment,
                let last = payment.claims.conversion
            else { return nil }
            return (row, now, last, payment.time)
        }
    }

    /// A new rate can cancel a raise out of the signed amount.
    private var otherPrices: [Review.Field] {
        let texts: [String] = pricedAgain.filter { $0.now.price != $0.last.price && $0.now.rate != $0.last.rate }.map {
            "\(batch.number(of: $0.row.place)) \($0.now.price), from \($0.last.price)"
        }
        return texts.isEmpty ? [] : [("Another price", texts.joined(separator: "; ") + " (unverified)")]
    }

    /// At a new rate, last month's payroll sent again has no unchanged amount to give it away.
    private var samePrices: [Review.Field] {
        let unchanged: [PayrollRow] = rows.filter { if case .unchanged = $0.change { true } else { false } }
        let places = Set(unchanged.map(\.place))
        let same = pricedAgain.filter { $0.now.price == $0.last.price && !places.contains($0.row.place) }
        guard !same.isEmpty, unchanged.isEmpty || same.count + unchanged.count == rows.count else { return [] }
        let times: [UInt64] = same.map(\.time) + unchanged.compactMap { $0.change?.lastPayment?.time }
        return count("Same price", times, "last paid", " (unverified)")
    }

    /// A new rate moves many amounts by one percentage, so rows are grouped by that, and a raise stands alone.
    private var otherAmounts: [Review.Field] {
        let changed: [(row: PayrollRow, last: Transfer, step: String)] = rows.compactMap { row in
            guard case .otherAmount(let last) = row.change else { return nil }
            return (row, last.transfer, row.transfer.step(from: last.transfer))
        }
        let bySteps = Dictionary(grouping: changed, by: \.step)
        let groups = changed.map(\.step).distinct.compactMap { bySteps[$0] }
        let texts: [String] = (groups.filter { $0.count == 1 } + groups.filter { $0.count > 1 }).map { group in
            let text: String = "\(batch.numbers(of: group.map(\.row.place))) \(group[0].step)"
            guard group.count == 1, groups.count <= Self.maxAmountsRecalled else { return text }
            return "\(text), from \(amount(of: group[0].last))"
        }
        return texts.isEmpty ? [] : [("Another amount", texts.joined(separator: "; "))]
    }

    private var missing: [Review.Field] {
        (batch.changes?.missing ?? []).map { payment in
            let address: Address = payment.transfer.recipient
            let name: String? = directory.name(of: address) ?? payment.claims.quotedName
            return ("No longer there", "\(address)\(name.map { " (\($0))" } ?? "")")
        }
    }

    private var repeats: [Review.Field] {
        var (unchanged, signed): ([UInt64], [UInt64]) = ([], [])
        var hasWarning: Bool = false
        var older: [PayrollRow] = []
        for row in rows {
            switch row.change {
            case .unchanged(let last):
                unchanged.append(last.time)
                hasWarning = hasWarning || repeated[row.place] != nil
                continue
            case .signedBefore(let first): signed.append(first.time)
            default: break
            }
            if repeated[row.place] != nil { older.append(row) }
        }
        let warning: String = " (warning: \(Finding.Code.repeatPayment.rawValue))"
        return count("Unchanged", unchanged, "last paid", hasWarning ? warning : "")
            + count("Signed before", signed, "first", ", with the same nonce")
            + field("Paid before", older.map(\.place), ": the same amount to the same address" + warning)
    }

    private func count(_ label: String, _ times: [UInt64], _ verb: String, _ remark: String) -> [Review.Field] {
        guard let first = times.min().map(date), let last = times.max().map(date) else { return [] }
        let share: String = times.count == rows.count ? "ALL \(rows.count)" : "\(times.count) of \(rows.count)"
        return [(label, "\(share), \(verb) \(first == last ? "on \(last)" : "from \(first) to \(last)")\(remark)")]
    }

    private var rates: [Review.Field] {
        let claimed: [ClaimedRate] = rows.compactMap { row in
            row.claims.conversion.map { ClaimedRate(asset: row.asset, rate: $0.rate) }
        }
        let texts: [String] = claimed.distinct.map { claim in
            let text: String = "\(claim.rate)/\(directory.denomination(of: claim.asset)?.symbol.escaped ?? "token")"
            guard let last = batch.changes?.lastConversion(into: claim.asset.id, from: claim.rate.currency),
                let rate = last.claims.conversion?.rate
            else { return text }
            return "\(text) (\(rate.number) on \(date(last.time)))"
        }
        return (texts.isEmpty ? [] : [("Rate (unverified)", texts.joined(separator: "; "))])
            + field(
                "Not at that rate", rows.filter(contradictsItsRate).map(\.place),
                ": the claimed price gives another amount")
    }

    private func contradictsItsRate(_ row: PayrollRow) -> Bool {
        guard let conversion = row.claims.conversion, let unit = directory.denomination(of: row.asset) else {
            return false
        }
        // A conversion that cannot be worked out gives no amount, so it contradicts the row too.
        return (try? conversion.amount(in: unit)) != row.transfer.amount
    }

    private func amount(of transfer: Transfer) -> String {
        directory.grouped(transfer.amount, of: ChainAsset(chainID: rows[0].chainID, id: transfer.asset))
    }

    private func date(_ time: UInt64) -> String { Timestamp.text(time).map { String($0.prefix(10)) } ?? "\(time)" }
}

private struct ClaimedRate: Hashable {
    let asset: ChainAsset
    let rate: Money
}

extension Transfer {
    /// Says how the amount has moved, as in `up 7.1%`. The figure is only read, so it need not be exact.
    fileprivate func step(from last: Transfer) -> String {
        guard asset == last.asset else { return "in another asset" }
        let direction: String = amount > last.amount ? "up" : "down"
        let ratio: Double = (Double(amount.description) ?? 0) / (Double(last.amount.description) ?? 0)
        guard let tenths = Int(exactly: (abs(ratio - 1) * 1000).rounded()), tenths < 1_000_000 else {
            return "up over 1,000 times"
        }
        return tenths == 0 ? "\(direction) under 0.1%" : "\(direction) \(tenths / 10).\(tenths % 10)%"
    }
}
