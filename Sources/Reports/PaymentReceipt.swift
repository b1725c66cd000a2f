import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Node
import Payments
import Prices
import Terminal
import Watcher

/// The proof of one payment, for its recipient. It holds nothing of other payments, and no name of our own wallets.
package struct PaymentReceipt {
    private let row: PayoutRow
    private let transfer: Transfer
    private let asset: Denomination
    private let inclusion: ChainStatus.Inclusion
    private let chain: Chain
    private let minedAt: UInt64?
    private var valuer: Valuer?
    private var value: Value?
    private var feeValue: Value?
    /// Whether the transaction is a Safe's that made other calls too.
    package let sharesTransaction: Bool

    /// Asks the node whether the payment still stands, when its block was made, and for that day's price.
    package init(for reference: String, currency: Currency?, in sessions: Sessions) throws {
        let store: Store = sessions.store
        let stored: Selection = try DraftFinder(store).select(reference)
        guard stored.rows.count == 1, stored.rows[0].transfer != nil else {
            throw Failure(
                .wrongKind, "\(reference.quoted) is not a single payment of a coin or token",
                next: "Give one row's reference, which \(watcher: "status") lists")
        }
        try sessions.refresh(stored.payments)
        try sessions.refresh(stored.safeTransactions)

        let selection: Selection = try DraftFinder(store).select(reference)
        guard let row = try PayoutRows(selection.rows, in: store).rows.first, row.payment.isPaid,
            let inclusion = row.payment.inclusion, let transfer = row.payment.transfer, let asset = row.asset
        else {
            throw Failure(
                .notPaid, "\(reference.quoted) is not known to be paid, so it has no receipt",
                next: "See \(watcher: "status")")
        }
        let session: ChainSession = try sessions.forChain(row.payment.chainID)
        let builtIn = Chain(id: row.payment.chainID)
        (self.row, self.transfer, self.asset, self.inclusion) = (row, transfer, asset.denomination, inclusion)
        chain =
            builtIn.isBuiltIn
            ? builtIn : Chain(id: builtIn.id, title: session.network.name, symbol: session.network.symbol)
        minedAt = try session.node.ask(.stamp(inclusion.block))?.time
        sharesTransaction = selection.safeTransactions.contains { $0.rows.count > 1 }

        guard let currency, let day = minedAt.map(Day.init(of:)) else { return }
        let valuer = try Valuer(
            in: currency, fetching: [asset, AssetInfo(coinOf: session.network)], on: day, by: session)
        self.valuer = valuer
        value = try valuer.value(of: SignedAmount(transfer.amount), in: asset.id, on: day)
        // A Safe's row has no fee of its own.
        guard !selection.payments.isEmpty, let mined = try session.node.ask(.blockTransaction(inclusion.hash)),
            let fee = try session.node.ask(.execution(of: mined))?.fee
        else { return }
        feeValue = try valuer.value(of: SignedAmount(fee), in: .coin, on: day)
    }

    package var warnings: [String] { valuer?.warnings ?? [] }

    /// The file's name for the person is the one that they know themselves by.
    private var name: String? { row.payment.claims.payout.name ?? row.name }

    private var fields: [(label: String, value: String)] {
        let fields: [(String, String?)] = [
            ("Name", name), ("To", "\(transfer.recipient)"), ("Amount", asset.format(transfer.amount)),
            ("Arrived", inclusion.shortAmount.map(asset.format(_:))), ("Price", row.conversion?.text(paidIn: asset)),
            ("Value", value.map { "\($0), at that day's price" }), ("Reference", row.payment.claims.reference),
            ("Memo", row.payment.claims.memo),
            ("Time", minedAt.flatMap(Timestamp.plain).map { $0 + " UTC" }), ("From", "\(row.payment.sender)"),
            ("Network", chain.label), ("Token", transfer.asset.contract?.description),
            ("Block", "\(inclusion.block)\(inclusion.isFinal ? "" : ", not final yet")"),
            ("Transaction", "\(inclusion.hash)"),
        ]
        return fields.compactMap { label, value in value.map { (label, $0) } }
    }

    package func lines(in layout: Layout) -> [Line] { [Line("Receipt", style: .strong)] + layout.fields(fields) }

    private static let style: String = """
        body { max-width: 46rem; } td, h1 { overflow-wrap: anywhere; }
        table { margin-top: 1.5em; } th { border-bottom: 1px solid #dde2e8; vertical-align: top; }

        """

    package var html: String {
        """
        \(HTMLPage.head(title: "Receipt \(row.payment.claims.reference ?? "")", rules: Self.style))
        <p class="quiet">Receipt</p>
        <h1>\(asset.format(transfer.amount).html)</h1>
        <table>
        \(fields.map { "<tr><th>\($0.label)</th><td>\($0.value.html)</td></tr>" }.joined(separator: "\n"))
        </table>
        <footer>Any block explorer of this network shows the transaction under its hash. Written by coldpair.</footer>
        </body></html>

        """
    }
}

extension PaymentReceipt: JSONConvertible {
    package var json: JSON {
        let object: JSON = [
            "name": name, "to": transfer.recipient, "token": transfer.asset, "symbol": asset.symbol,
            "decimals": asset.decimals, "amount": transfer.amount, "received": row.payment.received,
            "conversion": row.conversion, "reference": row.payment.claims.reference, "memo": row.payment.claims.memo,
            "time": minedAt.flatMap(Timestamp.text), "from": row.payment.sender, "chainId": chain.id,
            "block": inclusion.block,
            "isFinal": inclusion.isFinal, "hash": inclusion.hash,
        ]
        return object.merging(valuer.map { ["currency": $0.currency, "value": value, "feeValue": feeValue] } ?? [:])
    }
}
