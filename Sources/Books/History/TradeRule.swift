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

    /// `gainedUnseenCoin` says that the address's coin rose in this block by more than its movements explain.
    static func verdict(on entries: [Entry], gainedUnseenCoin: Bool) throws -> Verdict {
        let sides: [Entry] = entries.filter(maySideInTrade)
        let legs: [Booking.Leg] = try sides.compactMap(\.leg).netted()
        guard legs.contains(where: \.amount.isNegative) else { return .noTrade }
        if legs.contains(where: { !$0.amount.isNegative }) { return gainedUnseenCoin ? .tradeWithUnseenCoin : .trade }
        let gaveOnlyTokens: Bool = legs.allSatisfy { $0.asset.id != .coin }
        return gainedUnseenCoin && gaveOnlyTokens && !sides.contains(where: isPlainTokenTransfer)
            ? .tradeWithUnseenCoin : .noTrade
    }

    /// Whether the entry belongs to its address's trade. The call that carries the fee does, and a salary that a Safe
    /// paid beside it does not.
    static func maySideInTrade(_ entry: Entry) -> Bool {
        guard entry.kind != .call else { return entry.movement.fee != nil }
        return entry.kind != .transfer && entry.isCounted && !entry.isPayoutRow
    }

    /// A token's movement carries the fee when the token itself was called. Unwrapping does so too, but burns it.
    private static func isPlainTokenTransfer(_ entry: Entry) -> Bool {
        entry.movement.asset != .coin && entry.movement.fee != nil && entry.movement.recipient != .zero
    }
}
