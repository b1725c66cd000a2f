import Accounts
import AddressBook
import Codecs
import Ethereum

/// Reads one network's books as entries and bookings for a person.
package struct History: BooksClient {
    /// The entries of one transaction in the chain's order, and the coin that its trades returned unseen.
    private typealias Visit = (_ entries: [Entry], _ returns: [Address: Unexplained]) throws -> Void

    let books: Books
    /// The remainders, oldest first.
    package let unexplained: [Unexplained]
    private let scope: HistoryScope
    private let labels: [EntryID: Label]

    package init(_ books: Books, _ scope: HistoryScope) throws {
        self.books = books
        self.scope = scope
        labels = try LabelTable(books).labels()
        unexplained = try Unexplained.all(in: books, scope, labels: labels)
    }

    /// Visits the entries one at a time, oldest first.
    package func forEachEntry(_ visit: (Entry) throws -> Void) throws {
        try forEachTransaction { entries, _ in try entries.filter(isWanted).forEach(visit) }
    }

    /// Visits the bookings one at a time, oldest first. With the remainders among them they add up to the balances.
    package func forEachBooking(_ visit: (Booking) throws -> Void) throws {
        var waiting: ArraySlice<Unexplained> = unexplained[...]
        var traded: Set<EntryID> = []
        func visitRemainders(before block: UInt64) throws {
            while let next = waiting.first, next.block < block {
                waiting.removeFirst()
                if !traded.contains(next.id) { try visit(Booking(next)) }
            }
        }

        try forEachTransaction { entries, returns in
            try visitRemainders(before: entries[0].movement.block)
            traded.formUnion(returns.values.map(\.id))
            try Booking.all(of: entries, returns: returns).filter { $0.entries.contains(where: isWanted) }.forEach(
                visit)
        }
        try visitRemainders(before: .max)
    }

    private func isWanted(_ entry: Entry) -> Bool {
        guard let party = scope.party else { return true }
        let names: [String?] = [entry.contact, entry.claims.payout.name, entry.movement.counterparty.bytes.prefixedHex]
        return names.contains { $0.map { NameRule.same($0, party) } == true }
    }

    private func forEachTransaction(_ visit: Visit) throws {
        let byAddress: [Address: Account] = scope.accounts.byAddress
        let annotator = try Annotator(books, group: scope.isGroup ? Set(byAddress.keys) : nil, labels: labels)
        var unseenCoin: [UInt64: [Unexplained]] = Dictionary(
            grouping: unexplained.filter(\.isCoinOfItsBlock), by: \.block)
        var entries: [Entry] = []
        func finishTransaction() throws {
            guard let block = entries.first?.movement.block else { return }
            let returns: [Address: Unexplained] = try Self.markTrades(in: &entries, unseenCoin: unseenCoin[block] ?? [])
            unseenCoin[block]?.removeAll { returns[$0.account.address] != nil }
            try visit(entries, returns)
            entries = []
        }

        // With most addresses wanted, reading in the table's own order beats sorting.
        let isMost: Bool = byAddress.count > 1 && 2 * byAddress.count > annotator.ownCount
        try MovementTable(books).forEachMovement(of: isMost ? nil : Array(byAddress.keys), during: scope.period) {
            guard let account = byAddress[$0.address] else { return }
            if $0.hash == nil || $0.hash != entries.last?.movement.hash { try finishTransaction() }
            entries.append(try annotator.entry($0, of: account))
        }
        try finishTransaction()
    }

    /// Returns the remainders that belong to the trades.
    private static func markTrades(in entries: inout [Entry], unseenCoin: [Unexplained]) throws
        -> [Address: Unexplained]
    {
        guard entries.count > 1 || !unseenCoin.isEmpty else { return [:] }
        var returns: [Address: Unexplained] = [:]
        for (address, indices) in Dictionary(grouping: entries.indices, by: { entries[$0].movement.address }) {
            let gain: Unexplained? = unseenCoin.first { $0.account.address == address }
            let own: [Entry] = indices.map { entries[$0] }
            let verdict = try TradeRule.verdict(on: own, unseenCoin: gain?.amount.magnitude)
            guard verdict != .noTrade else { continue }
            if verdict == .tradeWithUnseenCoin { returns[address] = gain }
            for index in indices where TradeRule.isPart(entries[index], ofTradeIn: own) { entries[index].kind = .trade }
        }
        return returns
    }
}

extension Books {
    /// The latest entries that are not hidden, newest first, from among the last thousand movements.
    package func latestEntries(_ count: Int) throws -> [Entry] {
        let period = Period(start: try MovementTable(self).time(ofLatest: 1000) ?? 0, end: Period.always.end)
        var entries: [Entry] = []
        try History(self, HistoryScope(during: period, in: store)).forEachEntry {
            if !$0.isHidden { entries.append($0) }
        }
        return entries.suffix(count).reversed()
    }
}

extension [Account] {
    /// An address that is in two wallets goes by the first.
    var byAddress: [Address: Account] { Dictionary(keepingFirst: map { ($0.address, $0) }) }
}
