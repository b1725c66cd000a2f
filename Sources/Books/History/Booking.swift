import Accounts
import Codecs
import Ethereum

/// One event as an accountant books it: a payment, a trade with all its sides, or both ends of a transfer.
package struct Booking: Sendable {
    /// The net change of one balance.
    package struct Leg: Sendable {
        package let account: Account
        package let asset: AssetInfo
        package fileprivate(set) var amount: SignedAmount
    }

    package let kind: Entry.Kind
    package fileprivate(set) var entries: [Entry]
    /// A change that no movement shows. It stands alone, or is the coin that a trade returned.
    package fileprivate(set) var remainder: Unexplained?
    package let time: UInt64

    private init(_ entry: Entry) { (kind, entries, time) = (entry.kind, [entry], entry.movement.time) }

    init(_ remainder: Unexplained) {
        (kind, entries, self.remainder, time) = (.unexplained, [], remainder, remainder.time)
    }

    package var hash: Hash? { entries.first?.movement.hash }
    package var category: String? { entries.lazy.compactMap(\.label.category).first ?? remainder?.label.category }
    package var memo: String? { entries.lazy.compactMap(\.memo).first ?? remainder?.label.memo }
    package var reference: String? { entries.lazy.compactMap(\.claims.reference).first }

    /// Whether another's transaction did all of it, as when an order is filled or an allowance is abused.
    package var isByOthers: Bool { entries.allSatisfy { !$0.movement.isSigned && $0.movement.safeRow == nil } }

    /// Everyone on the other side. A token that is minted or burned stands for itself, in place of the zero address.
    package var parties: [Address] {
        entries.filter { !$0.isStepOfTrade }.map(\.movement)
            .map { $0.counterparty == .zero ? $0.asset.contract ?? .zero : $0.counterparty }.distinct
    }

    /// The changes in the coin and in added tokens, without the fee.
    package func legs() throws -> [Leg] {
        var legs: [Leg] = entries.compactMap(\.leg)
        if let remainder {
            legs.append(Leg(account: remainder.account, asset: remainder.asset, amount: remainder.amount))
        }
        return try legs.netted()
    }

    /// The legs that cross the edge of the books that are read. A transfer with both its ends inside has none.
    package func outerLegs() throws -> [Leg] { kind == .transfer && entries.count == 2 ? [] : try legs() }

    /// The fee as a fall in the coin of the account that paid it.
    package func fee(in coin: AssetInfo) -> Leg? {
        guard let payer = entries.first(where: { $0.movement.fee ?? 0 > 0 }), let fee = payer.movement.fee else {
            return nil
        }
        return Leg(account: payer.account, asset: coin, amount: SignedAmount(fee, isNegative: true))
    }
}

extension Booking {
    /// Gathers the entries of one transaction, whose kinds are decided. `returns` has the coin that came back unseen
    /// in each address's trade.
    static func all(of entries: [Entry], returns: [Address: Unexplained]) -> [Booking] {
        var bookings: [Booking] = []
        // A booking goes by its first entry, so the steps come last.
        for entry in entries.filter({ !$0.isStepOfTrade }) + entries.filter(\.isStepOfTrade) {
            if let index = bookings.firstIndex(where: { $0.takes(entry) }) {
                bookings[index].entries.append(entry)
            } else {
                bookings.append(Booking(entry))
                if entry.kind == .trade { bookings[bookings.count - 1].remainder = returns[entry.movement.address] }
            }
        }
        return bookings
    }

    private func takes(_ entry: Entry) -> Bool {
        guard kind == entry.kind, let first = entries.first?.movement else { return false }
        let other: Movement = entry.movement
        if kind == .trade { return first.address == other.address }
        let isSameMove: Bool =
            (first.asset, first.item, first.sender, first.recipient, first.amount)
            == (other.asset, other.item, other.sender, other.recipient, other.amount)
        return kind == .transfer && entries.count == 1 && first.address != other.address && isSameMove
    }
}

extension Entry {
    fileprivate var isStepOfTrade: Bool { kind == .trade && isRowOfNothing }

    /// An NFT, or a token that was never added, has no balance in the books.
    var leg: Booking.Leg? {
        guard isCounted, movement.sender != movement.recipient else { return nil }
        return Booking.Leg(
            account: account, asset: AssetInfo(id: movement.asset, denomination: denomination),
            amount: SignedAmount(movement.amount, isNegative: movement.sender == movement.address))
    }
}

extension [Booking.Leg] {
    /// One leg for each balance that has changed.
    func netted() throws -> [Booking.Leg] {
        var sums: [Booking.Leg] = []
        for leg in self {
            if let index = sums.firstIndex(where: { $0.account.address == leg.account.address && $0.asset == leg.asset }
            ) {
                sums[index].amount = try sums[index].amount.plus(leg.amount)
            } else {
                sums.append(leg)
            }
        }
        return sums.filter { $0.amount != .zero }
    }
}
