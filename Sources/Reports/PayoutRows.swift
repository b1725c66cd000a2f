import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Payments
import Terminal

/// A payment from a key or a row of a Safe transaction, with the names that a person knows it by.
struct PayoutRow {
    let payment: any DraftedPayment
    /// Our own name for the recipient comes before the one that the file gave.
    let name: String?
    /// The asset is nil for a call that is no transfer.
    let asset: AssetInfo?

    static let headings: [String] = ["Name", "Reference", "Price"]

    var conversion: Conversion? { payment.claims.payout.conversion }

    /// The cells under `headings`.
    var labels: [String] { [name ?? "", payment.claims.reference ?? "", conversion?.price.description ?? ""] }

    var fields: [(label: String, value: String)] {
        let ensName: String? = payment.claims.payout.ensName
        let fields: [(String, String?)] = [
            ("Name", name), ("ENS name", ensName == name ? nil : ensName),
            ("Price", asset.flatMap { conversion?.text(paidIn: $0.denomination) }),
        ]
        return fields.compactMap { label, value in value.map { (label, $0) } }
    }

    /// The members that a payment's JSON gets from its payout.
    var naming: JSON { ["name": name, "ensName": payment.claims.payout.ensName, "conversion": conversion] }
}

/// Some payments as the rows of a payout file.
package struct PayoutRows {
    private static let columns: [String] = [
        "reference", "name", "to", "amount", "symbol", "price", "priced_in", "rate", "state", "final", "received",
        "memo", "batch", "from", "nonce", "id", "token", "chain_id", "block", "hash",
    ]

    let rows: [PayoutRow]

    package init(_ payments: [any DraftedPayment], in store: Store) throws {
        let names = try NameDirectory(of: payments.compactMap { $0.transfer?.recipient }, in: store)
        let assets: [ChainID: [AssetInfo]] = try TokenTable(store).assets(on: payments.map { $0.chainID })
        rows = payments.map { payment in
            guard let transfer = payment.transfer else { return PayoutRow(payment: payment, name: nil, asset: nil) }
            let claimed = payment.claims.payout
            let unknown = AssetInfo(
                id: transfer.asset, denomination: payment.claims.token ?? Denomination(symbol: "units", decimals: 0))
            return PayoutRow(
                payment: payment,
                name: names.name(of: transfer.recipient, on: payment.chainID) ?? claimed.name ?? claimed.ensName,
                asset: assets[payment.chainID]?.first { $0.id == transfer.asset } ?? unknown)
        }
    }

    /// The totals of the rows that `counts` picks.
    func totals(where counts: (any DraftedPayment) -> Bool) throws -> PayoutTotals {
        try PayoutTotals(
            of: rows.filter { counts($0.payment) }.compactMap { row in
                guard let asset = row.asset, let transfer = row.payment.transfer else { return nil }
                return (asset, transfer.amount, row.conversion?.price)
            })
    }

    /// The rows as the page shows them. A row's `id` finds it again: a Safe's rows share theirs, so it is the reference.
    package var listing: [JSON] {
        rows.map { row in
            let payment: any DraftedPayment = row.payment
            let unit: Denomination? = row.asset?.denomination
            let id: String = (payment is Payment ? nil : payment.claims.reference) ?? "\(payment.id)"
            let what: JSON = [
                "id": id, "name": row.name?.escaped, "to": payment.transfer?.recipient ?? payment.call.to,
                "amount": payment.transfer.flatMap { unit?.format($0.amount) },
                "price": unit.flatMap { row.conversion?.text(paidIn: $0) },
                "reference": payment.claims.reference?.escaped, "memo": payment.claims.memo?.escaped,
            ]
            let hash: Hash? = (payment as? Payment)?.hash ?? (payment.isPaid ? payment.inclusion?.hash : nil)
            return what.merging([
                "batch": payment.batch, "state": payment.state.rawValue, "isPaid": payment.isPaid,
                "chainId": payment.chainID, "hash": hash,
            ])
        }
    }

    package func writeCSV(to writer: BufferedWriter) throws {
        try writer.write(row: Self.columns)
        for row in rows { try writer.write(row: cells(of: row)) }
    }

    /// The name is the file's own where it had one, so that the two can be laid side by side.
    private func cells(of row: PayoutRow) -> [String] {
        let (payment, transfer): (any DraftedPayment, Transfer?) = (row.payment, row.payment.transfer)
        let number: (UInt256?) -> String = { amount in amount.flatMap { row.asset?.denomination.number($0) } ?? "" }
        let mined: ChainStatus.Inclusion? = payment.status.outcome == .replaced ? nil : payment.inclusion
        let what: [String] = [
            payment.claims.reference.cell, (payment.claims.payout.name ?? row.name).cell,
            (transfer?.recipient ?? payment.call.to)?.description ?? "", number(transfer?.amount),
            (row.asset?.denomination.symbol).cell,
        ]
        let outcome: [String] = [
            payment.outcome.rawValue, payment.isFinal ? "yes" : "no", number(payment.received),
            payment.claims.memo.cell,
            payment.batch.cell, "\(payment.sender)", "\(payment.nonce)", "\(payment.id)",
        ]
        let exact: [String?] = [
            transfer?.asset.contract?.description, payment.chainID.description, mined?.block.description,
            mined?.hash.description,
        ]
        return what + row.conversion.cells + outcome + exact.map { $0 ?? "" }
    }
}

/// What has become of a row, in the same words for a key and for a Safe.
enum RowOutcome: String, CaseIterable {
    case paid
    case open
    case unpaid
    case unknown
}

extension DraftedPayment {
    /// A discarded draft stays open until its nonce is used, since it may have been signed.
    var outcome: RowOutcome {
        if isOpen { return .open }
        return isPaid ? .paid : failedOrReplaced ? .unpaid : .unknown
    }
}

extension TokenTable {
    /// The coin and the tokens of each of these chains, by the first network that has it.
    func assets(on chainIDs: [ChainID]) throws -> [ChainID: [AssetInfo]] {
        let wanted = Set(chainIDs)
        let networks: [Network] = try NetworkTable(store).networks().filter { wanted.contains($0.chainID) }
        return Dictionary(keepingFirst: try networks.map { ($0.chainID, try currencies(on: $0)) })
    }
}

extension Conversion? {
    /// The cells under `price`, `priced_in` and `rate`.
    var cells: [String] { map { [$0.price.number, $0.price.currency, $0.rate.number] } ?? ["", "", ""] }
}

extension Layout {
    /// A table without the columns in which no row has anything.
    func table(omittingEmpty headings: [String], _ rows: [[String]]) -> [Line] {
        let kept: [Int] = headings.indices.filter { column in rows.contains { !$0[column].isEmpty } }
        return table(kept.map { headings[$0] }, rows.map { row in kept.map { row[$0] } })
    }
}
