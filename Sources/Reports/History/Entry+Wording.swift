import Books
import Codecs
import Envelope
import Ethereum

extension Entry {
    package var direction: String {
        movement.sender == movement.recipient ? "self" : movement.sender == movement.address ? "out" : "in"
    }

    /// The entry's time to the minute, in UTC.
    package var moment: String { String(Timestamp.plain(movement.time)?.dropLast(3) ?? "") }

    package var signedAmount: String {
        let sign: String = movement.amount == 0 ? "" : ["in": "+", "out": "-"][direction] ?? ""
        return sign + denomination.format(movement.amount) + (movement.item.map { " #\($0)" } ?? "")
    }

    /// What we or the payout file call the other party.
    var partyName: String? { contact ?? claims.payout.name }

    /// The flags, the other party's name, the category, the reference, the memo, the price and the batch, as far as it
    /// has them. A trade or a transfer says so.
    package var notes: [String] {
        let marks: [String] = ([.trade, .transfer].contains(kind) ? [kind.rawValue] : []) + flags.map(\.rawValue)
        let price: String? = claims.payout.conversion?.text(paidIn: denomination)
        return [marks.bracketed, partyName, label.category, claims.reference, memo, price, batch.map { "batch \($0)" }]
            .compactMap { $0 }
    }
}
