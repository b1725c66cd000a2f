import Accounts
import Books
import Ethereum

extension Booking {
    /// A thief can give a crumb for what they take, so a trade says when it was not ours.
    var tradeNotes: [String] {
        let marks: [String] =
            (isByOthers ? ["in another's transaction"] : []) + entries.flatMap(\.flags).distinct.map(\.rawValue)
        return [marks.bracketed, entries.first?.partyName, category, reference, memo].compactMap { $0 }
    }

    /// The other party's name, or else its address. That of a poisoner is never written out, lest somebody copy it.
    var payee: String? {
        guard let entry = entries.first, !entry.flags.contains(.poisoning) else { return nil }
        return entry.partyName ?? (entry.movement.hash == nil ? "Beacon chain" : parties.first?.description)
    }

    /// What happened in a few words, for a booking that may have no memo.
    func narration() throws -> String {
        let amounts: [String] = try legs().map {
            "\($0.amount.number(in: $0.asset.denomination)) \($0.asset.denomination.symbol)"
        }
        let isFailed: Bool = entries.contains { $0.flags.contains(.failed) }
        let what: String = isFailed ? "Failed transaction" : kind.rawValue.capitalised
        // The memo of a failed payment must not read as if it were paid.
        if let memo { return isFailed ? "\(what): \(memo)" : memo }
        return amounts.isEmpty ? what : "\(what): \(amounts.joined(separator: ", "))"
    }
}
