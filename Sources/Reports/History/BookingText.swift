import Accounts
import Books
import Codecs
import Ethereum
import Prices
import Terminal

/// Words one network's entries, trades and remainders for a terminal.
struct BookingText {
    let extract: BooksExtract
    let layout: Layout

    func lines(of entry: Entry) throws -> [Line] {
        let movement: Movement = entry.movement
        let value: Value? = movement.amount == 0 ? nil : try extract.values(of: entry).amount
        let way: String = entry.direction == "in" ? "from" : movement.amount == 0 ? "call to" : "to"
        return try lines(
            of: [entry], headline: entry.signedAmount + value.aside, party: "\(way) \(movement.counterparty)",
            notes: entry.notes)
    }

    func lines(ofTrade trade: Booking) throws -> [Line] {
        let legs: [Booking.Leg] = try trade.legs()
        func side(isGiven: Bool) throws -> String {
            try legs.filter { $0.amount.isNegative == isGiven }.map { leg in
                let value: Value? = try extract.worth(of: leg, at: trade.time)
                return leg.asset.denomination.format(leg.amount.magnitude) + value.aside
            }.joined(separator: " and ")
        }

        return try lines(
            of: trade.entries, headline: "Trade of \(side(isGiven: true)) for \(side(isGiven: false))",
            party: "with " + trade.parties.map(\.description).joined(separator: " and "), notes: trade.tradeNotes)
    }

    func lines(of remainder: Unexplained) throws -> [Line] {
        let text: String = remainder.text(
            of: extract.label(of: remainder.account), worth: try extract.value(of: remainder))
        return layout.paragraph(text, style: .warning)
            + details([remainder.label.category, remainder.label.memo], remainder.id)
    }

    private func lines(of entries: [Entry], headline: String, party: String, notes: [String]) throws -> [Line] {
        let first: Entry = entries[0]
        let fee: String = try extract.feeText(of: entries).map { ", " + $0 } ?? ""
        return layout.paragraph("\(first.moment) UTC  \(extract.label(of: first.account))  \(headline)", style: .strong)
            + layout.paragraph(party + fee, indent: 2) + details(notes, first.id)
    }

    private func details(_ notes: [String?], _ id: EntryID) -> [Line] {
        layout.paragraph((notes.compactMap { $0 } + ["id \(id)"]).joined(separator: "; "), indent: 2)
    }
}

extension Unexplained {
    fileprivate func text(of wallet: String, worth value: Value?) -> String {
        "Unexplained: \(wallet) \(amount.isNegative ? "lost" : "gained") "
            + "\(asset.denomination.format(amount.magnitude))\(value.aside) by block \(block), of \(Day(of: time))."
    }
}

extension [Unexplained] {
    /// A rebasing token has a remainder for each day, so only the latest are listed.
    package func lines(_ layout: Layout) -> [Line] {
        let latest: ArraySlice<Unexplained> = suffix(10)
        let earlier: [Line] = count > latest.count ? [Line("`history` lists the earlier ones too.")] : []
        return latest.flatMap { layout.paragraph($0.text(of: $0.account.label, worth: nil), style: .warning) } + earlier
    }
}
