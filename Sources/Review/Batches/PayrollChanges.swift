import AddressBook
import Envelope
import Ethereum

/// Says how a payroll differs from what its recipients were last paid. Only signed recipients and amounts decide a
/// row's `Change`. Claimed names and rates can add a remark, and never remove one.
package struct PayrollChanges: Sendable {
    package enum Change: Sendable {
        case neverPaid
        case otherAmount(PastPayment)
        case unchanged(PastPayment)
        /// The same payment was signed with the same nonce, so only one of the two can be mined.
        case signedBefore(PastPayment)

        fileprivate var lastPayment: PastPayment? {
            switch self {
            case .otherAmount(let payment), .unchanged(let payment): payment
            case .neverPaid, .signedBefore: nil
            }
        }
    }

    package let changes: [PayrollRow.Place: Change]
    /// Holds the address that a row's claimed name is known by, where the row pays another.
    package let formerAddresses: [PayrollRow.Place: Address]
    /// These went to people who have no row now, in the run that last paid most of those who have one.
    package let missing: [PastPayment]
    /// Holds the last payment that claimed a rate, for each pair of asset and currency.
    private let lastConversions: [Pair: PastPayment]

    /// `journal` is in the order of signing, which holds even where the clock was wrong.
    package init(of rows: [PayrollRow], since journal: [PastPayment], contacts: [Contact]) {
        let keys = Set(rows.compactMap(\.paymentKey))
        let onChain: [PastPayment] = journal.filter { $0.chainID == rows.first?.chainID }
        // What shares a nonce with this batch is its rival, and no earlier payment.
        let isRival: (PastPayment) -> Bool = { $0.paymentKey.map(keys.contains) ?? false }
        let past: [PastPayment] = onChain.filter { !isRival($0) }
        let rivals = Dictionary(onChain.filter(isRival).map { (Slot(key: $0.paymentKey, transfer: $0.transfer), $0) }) {
            first, _ in first
        }
        let byRecipient: [Address: [PastPayment]] = past.latestRuns { [$0.transfer.recipient] }
        let changes: [Change] = rows.map { row in
            rivals[Slot(key: row.paymentKey, transfer: row.transfer)].map(Change.signedBefore)
                ?? Self.change(of: row.transfer, since: byRecipient[row.transfer.recipient, default: []])
        }

        self.changes = Dictionary(keepingFirst: zip(rows, changes).map { ($0.place, $1) })
        formerAddresses = Self.formerAddresses(of: rows, in: past, contacts: contacts)
        missing = Self.missing(
            from: past, lastPaidIn: changes.compactMap(\.lastPayment?.run),
            present: Set(rows.map(\.transfer.recipient) + formerAddresses.values))
        lastConversions = past.reduce(into: [:]) { last, payment in
            guard let rate = payment.claims.conversion?.rate else { return }
            last[Pair(asset: payment.transfer.asset, currency: rate.currency)] = payment
        }
    }

    package func lastConversion(into asset: AssetID, from currency: String) -> PastPayment? {
        lastConversions[Pair(asset: asset, currency: currency)]
    }

    private static func change(of transfer: Transfer, since last: [PastPayment]) -> Change {
        if let same = last.first(where: { $0.transfer == transfer }) { return .unchanged(same) }
        return (last.first { $0.transfer.asset == transfer.asset } ?? last.first).map(Change.otherAmount) ?? .neverPaid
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

    private static func missing(from past: [PastPayment], lastPaidIn runs: [PastPayment.Run], present: Set<Address>)
        -> [PastPayment]
    {
        let counts: [PastPayment.Run: Int] = Dictionary(runs.map { ($0, 1) }, uniquingKeysWith: +)
        guard let most = counts.values.max(), let run = past.last(where: { counts[$0.run] == most })?.run else {
            return []
        }
        var seen: Set<Address> = present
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
