import Accounts
import Ethereum

/// Decides whether what one address did in one transaction is a trade: it gave one asset and got another.
enum TradeRule {
    enum Verdict {
        case noTrade
        case trade
        /// Before Amsterdam, coin that a contract pays leaves no log. It shows only as a remainder in the same block.
        case tradeWithUnseenCoin
    }

    /// `unseenCoin` is how much more the address's coin rose in this block than its movements explain.
    static func verdict(on entries: [Entry], unseenCoin: UInt256?) throws -> Verdict {
        let sides: [Entry] = entries.filter(mayBeSide)
        let legs: [Booking.Leg] = try sides.compactMap(\.leg).netted()
        let given: [Booking.Leg] = legs.filter(\.amount.isNegative)
        guard !given.isEmpty else { return .noTrade }
        let gotSomething: Bool = given.count < legs.count
        guard let unseenCoin else { return gotSomething ? .trade : .noTrade }
        if let paid = given.first(where: { $0.asset.id == .coin }) {
            // Change is less than what was paid. More than that came from somewhere else.
            return !gotSomething ? .noTrade : unseenCoin < paid.amount.magnitude ? .tradeWithUnseenCoin : .trade
        }
        return gotSomething || !sides.contains(where: isPlainTokenTransfer) ? .tradeWithUnseenCoin : .noTrade
    }

    /// Whether the entry belongs to the trade that `entries` hold. The rows that only approve and call for a Safe's
    /// trade do, but a change of the Safe's own settings stays an entry of its own.
    static func isPart(_ entry: Entry, ofTradeIn entries: [Entry]) -> Bool {
        guard entry.isRowOfNothing else { return mayBeSide(entry) }
        let movement: Movement = entry.movement
        guard !entry.isPayoutRow, movement.recipient != movement.address else { return false }
        return entries.contains { mayBeSide($0) && $0.movement.safeRow?.safeTxHash == movement.safeRow?.safeTxHash }
    }

    /// The call that carries the fee may be a side, and a salary that a Safe paid beside the trade may not.
    private static func mayBeSide(_ entry: Entry) -> Bool {
        guard entry.kind != .call else { return entry.movement.fee != nil }
        return entry.kind != .transfer && entry.isCounted && !entry.isPayoutRow
    }

    /// A token's movement carries the fee when the token itself was called. Unwrapping does so too, but burns it.
    private static func isPlainTokenTransfer(_ entry: Entry) -> Bool {
        entry.movement.asset != .coin && entry.movement.fee != nil && entry.movement.recipient != .zero
    }
}
