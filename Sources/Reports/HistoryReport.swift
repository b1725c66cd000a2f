import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Terminal

/// Writes some accounts' entries over a period as text, JSON or CSV, with at most a page of them in memory.
package struct HistoryReport {
    static let columns: [String] = [
        "time", "wallet", "address", "direction", "amount", "symbol", "fee", "fee_symbol", "from", "to", "contact",
        "reference", "memo", "flags", "token", "token_id", "amount_raw", "fee_raw", "chain_id", "block", "hash",
        "log_index", "batch", "safe_tx_hash", "price", "priced_in", "rate",
    ]

    let books: Books
    package let accounts: [Account]
    let period: Period
    let includesHidden: Bool
    package let coverage: Coverage?
    package let console: Console

    package init(
        books: Books, accounts: [Account], period: Period, includesHidden: Bool, coverage: Coverage?, console: Console
    ) {
        self.books = books
        self.accounts = accounts
        self.period = period
        self.includesHidden = includesHidden
        self.coverage = coverage
        self.console = console
    }

    func forEachEntry(_ visit: (Entry) throws -> Void) throws {
        let hidden: Int = try History(books).forEachEntry(
            of: accounts, during: period, includingHidden: includesHidden, visit)
        guard hidden > 0 else { return }
        console.note(
            "Left out \(pluralized(hidden, "entry", "entries")): poisoning, transfers of nothing, or tokens not added. "
                + "`history --all` shows them.")
    }

    package func unexplained() throws -> [Unexplained] { try History(books).unexplained(of: accounts, during: period) }

    package func writeJSON(to writer: BufferedWriter) throws { try writeJSON(to: writer, after: [:]) }

    package func writeJSON(to writer: BufferedWriter, after members: JSON) throws {
        let head: JSON = members.merging(["block": coverage?.last.number, "unexplained": try unexplained()])
        try writer.write(head.compact.dropLast() + ",\"entries\":[".utf8)
        var separator: String = "\n"
        try forEachEntry { entry in
            try writer.write(separator.utf8 + entry.json.compact)
            separator = ",\n"
        }
        try writer.write("\n]}\n")
    }

    package func writeCSV(to writer: BufferedWriter) throws {
        try writer.write(row: Self.columns)
        try writeRows(to: writer)
    }

    /// Each unexplained change gets a row too, so that the rows add up.
    func writeRows(to writer: BufferedWriter) throws {
        try forEachEntry { try writer.write(row: cells(of: $0)) }
        for item in try unexplained() {
            try writer.write(row: cells("unexplained", item.amount, in: item.currency, of: item.account, at: item.time))
        }
    }

    /// The cells of a row that is not a movement. Amounts are never negative, since a minus sign starts a formula.
    package func cells(
        _ kind: String, _ amount: SignedAmount, in currency: AssetInfo, of account: Account, at time: UInt64?
    ) -> [String] {
        let isChange: Bool = kind == "unexplained"
        let named: [String: String] = [
            "time": time.flatMap(Timestamp.text) ?? "", "wallet": account.label, "address": account.address.description,
            "direction": isChange ? (amount.isNegative ? "out" : "in") : kind, "flags": isChange ? kind : "",
            "amount": currency.denomination.number(amount.magnitude), "amount_raw": "\(amount.magnitude)",
            "symbol": Optional(currency.denomination.symbol).cell, "token": currency.id.contract?.description ?? "",
            "chain_id": "\(books.network.chainID)",
        ]
        return Self.columns.map { named[$0] ?? "" }
    }

    package func writeText(to writer: BufferedWriter) throws {
        let layout: Layout = console.layout
        var waiting: [Line] = []
        var isEmpty: Bool = true
        try forEachEntry { entry in
            isEmpty = false
            waiting += lines(of: entry, layout)
            guard waiting.count >= 1000 else { return }
            try writer.write(waiting)
            waiting = []
        }
        try writer.write((isEmpty ? ["There is no entry."] : waiting) + unexplained().lines(layout))
    }

    private func lines(of entry: Entry, _ layout: Layout) -> [Line] {
        let movement: Movement = entry.movement
        let fee: String = movement.fee.map { ", fee \(books.network.coin.format($0))" } ?? ""
        let way: String = entry.direction == "in" ? "from" : movement.amount == 0 ? "call to" : "to"
        let notes: String = entry.notes.joined(separator: "; ")
        return layout.paragraph("\(entry.moment) UTC  \(entry.account.label)  \(entry.signedAmount)", style: .strong)
            + layout.paragraph("\(way) \(movement.counterparty)\(fee)", indent: 2)
            + (notes.isEmpty ? [] : layout.paragraph(notes, indent: 2))
    }

    private func cells(of entry: Entry) -> [String] {
        let movement: Movement = entry.movement
        let (own, other): (String, String) = (movement.address.description, movement.counterparty.description)
        let coin: Denomination = books.network.coin
        let fee: [String] = movement.fee.map { [coin.number($0), Optional(coin.symbol).cell] } ?? ["", ""]
        let what: [String] = [
            Timestamp.text(movement.time) ?? "", entry.account.label, own, entry.direction,
            entry.denomination.number(movement.amount), Optional(entry.denomination.symbol).cell,
        ]
        let who: [String] = [
            movement.sender == movement.address ? own : other, movement.recipient == movement.address ? own : other,
            entry.contact.cell, entry.claims.reference.cell, entry.claims.memo.cell,
            entry.flags.map(\.rawValue).joined(separator: " "),
        ]
        let exact: [String?] = [
            movement.asset.contract?.description, movement.item?.description, movement.amount.description,
            movement.fee?.description, entry.chainID.description, movement.block.description,
            movement.hash?.description,
            movement.logIndex?.description,
        ]
        let origin: [String] = [entry.batch.cell, movement.safeRow?.safeTxHash.description ?? ""]
        return what + fee + who + exact.map { $0 ?? "" } + origin + entry.claims.payout.conversion.cells
    }
}

extension Coverage {
    package var text: String {
        guard first <= last.number else { return "No block has been read since the watch began." }
        let gap: String? = firstWithheld.map { " A node withheld logs from block \($0) on, so tokens may be missing." }
        return
            "The books run from block \(first) to block \(last.number), of \(Timestamp.text(last.time) ?? "an unknown time")."
            + (gap ?? "")
    }
}

extension [Unexplained] {
    package func lines(_ layout: Layout) -> [Line] {
        flatMap { item in
            let unit: Denomination = item.currency.denomination
            return layout.paragraph(
                "Unexplained: \(item.account.label) \(item.amount.isNegative ? "lost" : "gained") "
                    + "\(unit.format(item.amount.magnitude)) by block \(item.block).", style: .warning)
        }
    }
}
