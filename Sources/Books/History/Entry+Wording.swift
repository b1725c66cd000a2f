import Codecs

extension Entry {
    package var direction: String {
        movement.sender == movement.recipient ? "self" : movement.sender == movement.address ? "out" : "in"
    }

    /// The entry's time to the minute, in UTC.
    package var moment: String {
        Timestamp.text(movement.time)?.dropLast(4).replacing("T", with: " ").description ?? ""
    }

    package var signedAmount: String {
        let sign: String = movement.amount == 0 ? "" : ["in": "+", "out": "-"][direction] ?? ""
        return sign + denomination.format(movement.amount) + (movement.item.map { " #\($0)" } ?? "")
    }

    /// The flags, the other party's name, the reference, the memo, the price and the batch, as far as it has them.
    package var notes: [String] {
        let flagged: String? = flags.isEmpty ? nil : "[\(flags.map(\.rawValue).joined(separator: ", "))]"
        let price: String? = claims.payout.conversion?.text(paidIn: denomination)
        let name: String? = contact ?? claims.payout.name
        return [flagged, name, claims.reference, claims.memo, price, batch.map { "batch \($0)" }].compactMap { $0 }
    }
}
