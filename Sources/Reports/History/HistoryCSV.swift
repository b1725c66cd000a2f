import Accounts
import Books
import Codecs
import Ethereum
import Prices

/// Entries, and a statement's totals, as one table for a spreadsheet.
package struct HistoryCSV {
    private static let usualColumns: [String] = [
        "time", "wallet", "address", "direction", "amount", "symbol", "fee", "fee_symbol", "from", "to", "contact",
        "reference", "memo", "flags", "token", "token_id", "amount_raw", "fee_raw", "chain_id", "block", "hash",
        "log_index", "batch", "safe_tx_hash", "price", "priced_in", "rate", "kind", "category", "id",
    ]

    private let report: HistoryReport
    private let columns: [String]

    package init(_ report: HistoryReport) {
        self.report = report
        columns = Self.usualColumns + (report.currency == nil ? [] : ["value", "fee_value", "currency"])
    }

    package func write(to writer: BufferedWriter) throws { try write(to: writer, between: []) }

    /// The lines' opening balances come before the entries, and their totals after. Each remainder gets a row too, so
    /// that the rows add up.
    func write(to writer: BufferedWriter, between lines: [ValuedLine]) throws {
        let numbers: [Int] = ["amount", "amount_raw", "value"].compactMap(columns.firstIndex)
        func write(_ named: [String: String]) throws {
            try writer.write(row: columns.map { named[$0] ?? "" }, numbers: numbers)
        }

        try writer.write(row: columns)
        for row in lines {
            let kind: String = row.line.isOpeningDerived ? "opening-derived" : "opening"
            try write(cells(kind, row.line.opening, of: row.line, worth: row.opening))
        }
        try report.forEachEntry { try writer.write(row: cells(of: $0, in: $1)) }
        for (item, extract) in report.unexplained { try write(cells(of: item, in: extract)) }
        for row in lines {
            try write(cells("total-in", SignedAmount(row.line.received), of: row.line))
            try write(cells("total-out", SignedAmount(row.line.sent), of: row.line))
            try write(cells("total-fees", SignedAmount(row.line.fees), of: row.line))
            try write(cells("closing", row.line.closing, of: row.line, worth: row.closing))
        }
    }

    private func cells(_ kind: String, _ amount: SignedAmount, of line: StatementLine, worth value: Value? = nil)
        -> [String: String]
    {
        cells(kind, amount, in: line.asset, of: line.account, on: line.chainID, worth: value)
    }

    private func cells(of item: Unexplained, in extract: BooksExtract) throws -> [String: String] {
        let size = SignedAmount(item.amount.magnitude)
        let own: [String: String] = [
            "time": Timestamp.text(item.time) ?? "", "flags": "unexplained", "kind": "unexplained",
            "block": "\(item.block)", "category": item.label.category.cell, "memo": item.label.memo.cell,
            "id": item.id.description,
        ]
        let shared: [String: String] = cells(
            item.amount.isNegative ? "out" : "in", size, in: item.asset, of: item.account, on: item.chainID,
            worth: try extract.value(of: size, in: item.asset.id, at: item.time))
        return own.merging(shared) { first, _ in first }
    }

    private func cells(
        _ direction: String, _ amount: SignedAmount, in asset: AssetInfo, of account: Account, on chainID: ChainID,
        worth value: Value?
    ) -> [String: String] {
        [
            "wallet": account.label, "address": account.address.description, "direction": direction,
            "amount": amount.number(in: asset.denomination), "amount_raw": amount.description,
            "symbol": asset.denomination.symbol.cell, "token": asset.id.contract?.description ?? "",
            "chain_id": "\(chainID)", "value": value.cell, "currency": report.currency?.code ?? "",
        ]
    }

    private func cells(of entry: Entry, in extract: BooksExtract) throws -> [String] {
        let movement: Movement = entry.movement
        let (own, other): (String, String) = (movement.address.description, movement.counterparty.description)
        let coin: Denomination = extract.coin.denomination
        let fee: [String] = movement.fee.map { [coin.number($0), coin.symbol.cell] } ?? ["", ""]
        let what: [String] = [
            Timestamp.text(movement.time) ?? "", entry.account.label, own, entry.direction,
            entry.denomination.number(movement.amount), entry.denomination.symbol.cell,
        ]
        let who: [String] = [
            movement.sender == movement.address ? own : other, movement.recipient == movement.address ? own : other,
            entry.contact.cell, entry.claims.reference.cell, entry.memo.cell,
            entry.flags.map(\.rawValue).joined(separator: " "),
        ]
        let exact: [String?] = [
            movement.asset.contract?.description, movement.item?.description, movement.amount.description,
            movement.fee?.description, entry.chainID.description, movement.block.description,
            movement.hash?.description, movement.logIndex?.description,
        ]
        let origin: [String] = [entry.batch.cell, movement.safeRow?.safeTxHash.description ?? ""]
        let label: [String] = [entry.kind.rawValue, entry.label.category.cell, entry.id.description]
        let (value, feeValue) = try extract.values(of: entry)
        let values: [String] =
            report.currency.map { [value.cell, movement.fee == nil ? "" : feeValue.cell, $0.code] } ?? []
        return what + fee + who + exact.map { $0 ?? "" } + origin + entry.claims.payout.conversion.cells + label
            + values
    }
}
