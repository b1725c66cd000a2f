import AddressBook
import Envelope
import Ethereum

/// Says how a payroll differs from what its recipients were last paid. Only signed recipients and amounts decide a
/// row's `Change`. Claimed names and rates can add a remark, and never remove one.
package struct PayrollChanges: Sendable {
    package indirect enum Change: Sendable {
        case neverPaid
        case otherAmount(PastPayment)
        case unchanged(PastPayment)
        /// Other rows already stand for all that the recipient was last paid.
        case extra
        /// The same payment was signed with the same nonce, so only one of the two can be mined.
        case signedBefore(PastPayment)

        package var lastPayment: PastPayment? {
            switch self {
            case .otherAmount(let payment), .unchanged(let payment): payment
            case .neverPaid, .extra, .signedBefore: nil
            }
        }
    }

    /// There is one change for each row.
    let changes: [Change]
    /// Holds the address that a row's claimed name is known by, where the row pays another.
    package let formerAddresses: [PayrollRow.Place: Address]
    /// These went to people who have no row now, in the run that last paid most of those who have one.
    package let missing: [PastPayment]
    /// Holds the last payment that claimed a rate, for each pair of asset and currency.
    private let lastConversions: [Pair: PastPayment]

    /// `journal` is in the order of signing, which holds even where the clock was wrong.
    init(of rows: [PayrollRow], since journal: [PastPayment], contacts: [Contact]) {
        let keys = Set(rows.compactMap(\.paymentKey))
        let onChain: [PastPayment] = journal.filter { $0.chainID == rows.first?.chainID }
        // What shares a nonce with this batch is its rival, and no earlier payment.
        let isRival: (PastPayment) -> Bool = { $0.paymentKey.map(keys.contains) ?? false }
        let past: [PastPayment] = onChain.filter { !isRival($0) }
        let rivals = Dictionary(onChain.filter(isRival).map { (Slot(key: $0.paymentKey, transfer: $0.transfer), $0) }) {
            first, _ in first
        }
        let byRecipient: [Address: [PastPayment]] = past.latestRuns { [$0.transfer.recipient] }
        let signedBefore: [Change?] = rows.map {
            rivals[Slot(key: $0.paymentKey, transfer: $0.transfer)].map(Change.signedBefore)
        }
        changes = Self.changes(of: rows.map(\.transfer), besides: signedBefore, since: byRecipient)
        let formerAddresses: [PayrollRow.Place: Address] = Self.formerAddresses(of: rows, in: past, contacts: contacts)
        self.formerAddresses = formerAddresses
        missing = Self.missing(
            from: past, lastPaidIn: changes.compactMap(\.lastPayment?.run),
            present: rows.map(\.transfer.recipient) + formerAddresses.values)
        lastConversions = past.reduce(into: [:]) { last, payment in
            guard let rate = payment.claims.conversion?.rate else { return }
            last[Pair(asset: payment.transfer.asset, currency: rate.currency)] = payment
        }
    }

    package func lastConversion(into asset: AssetID, from currency: String) -> PastPayment? {
        lastConversions[Pair(asset: asset, currency: currency)]
    }

    /// Each past payment stands for one row, or a second row for one person would read as a cut in their pay.
    private static func changes(
        of transfers: [Transfer], besides known: [Change?], since last: [Address: [PastPayment]]
    ) -> [Change] {
        var changes: [Change?] = known
        var unmatched: [Address: [PastPayment]] = last
        func match(as change: (PastPayment) -> Change, where isAlike: (Transfer, Transfer) -> Bool) {
            for (index, transfer) in transfers.enumerated() where changes[index] == nil {
                guard let place = unmatched[transfer.recipient]?.firstIndex(where: { isAlike($0.transfer, transfer) })
                else { continue }
                changes[index] = (unmatched[transfer.recipient]?.remove(at: place)).map(change)
            }
        }

        match(as: Change.unchanged, where: ==)
        match(as: Change.otherAmount) { $0.asset == $1.asset }
        match(as: Change.otherAmount) { _, _ in true }
        return zip(transfers, changes).map { $1 ?? (last[$0.recipient] == nil ? .neverPaid : .extra) }
    }

    private static func formerAddresses(of rows: [PayrollRow], in past: [PastPayment], contacts: [Contact])
        -> [PayrollRow.Place: Address]
    {
        guard rows.contains(where: { !$0.claims.nameKeys.isEmpty }) else { return [:] }
        let paid: [String: [PastPayment]] = past.latestRuns(by: \.claims.nameKeys)
        let listed: [String: [Contact]] = Dictionary(grouping: contacts) { $0.name.lowercased() }
        return rows.reduce(into: [:]) { former, row in
            // Several people may share a name, so any of its addresses is no change.
            let known: [[Address]] = row.claims.nameKeys.flatMap { name in
                [listed[name, default: []].map(\.address), paid[name, default: []].map(\.transfer.recipient)]
            }
            former[row.place] = known.first { !$0.isEmpty && !$0.contains(row.transfer.recipient) }?.first
        }
    }

    private static func missing(from past: [PastPayment], lastPaidIn runs: [PastPayment.Run], present: [Address])
        -> [PastPayment]
    {
        let counts: [PastPayment.Run: Int] = Dictionary(runs.map { ($0, 1) }, uniquingKeysWith: +)
        guard let most = counts.values.max(), let run = past.last(where: { counts[$0.run] == most })?.run else {
            return []
        }
        var seen = Set(present)
        return past.filter { $0.run == run && seen.insert($0.transfer.recipient).inserted }
    }
}

private struct Pair: Hashable {
    let asset: AssetID
    let currency: String
}

private struct Slot: Hashable {
    let key: NonceKey?
    let transfer: Transfer
}

extension PayoutClaims {
    fileprivate var nameKeys: [String] { [name, ensName].compactMap { $0?.lowercased() } }
}

extension [PastPayment] {
    /// Gives, for each key, its payments in the last run that has any.
    fileprivate func latestRuns<Key: Hashable>(by keys: (PastPayment) -> [Key]) -> [Key: [PastPayment]] {
        var latest: [Key: [PastPayment]] = [:]
        for payment in self {
            for key in keys(payment) {
                if latest[key]?.last?.run != payment.run { latest[key] = [] }
                latest[key]?.append(payment)
            }
        }
        return latest
    }
}
