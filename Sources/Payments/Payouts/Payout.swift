import Accounts
import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures

/// One row of a payout file.
package struct Payout: Sendable {
    let line: Int
    let currency: AssetInfo
    let transfer: Transfer
    /// What the row is known by in its batch.
    let reference: String
    var memo: String?

    var order: Order {
        var order = Order(
            paying: transfer.amount, of: currency, to: transfer.recipient,
            claims: Claims(memo: memo, reference: reference))
        order.place = "line \(line)"
        return order
    }

    var summary: String { "\(currency.denomination.format(transfer.amount)) to \(transfer.recipient)" }
}

extension [Payout] {
    /// The rows, with `memo` on those that have none of their own.
    package func withMemo(_ memo: String?) -> [Payout] {
        map { row in
            var row: Payout = row
            row.memo = row.memo ?? memo
            return row
        }
    }

    /// A sentence for each recipient that is paid in more than one row.
    package var repeatedRecipients: [String] {
        let lines: [Address: [Int]] = Dictionary(grouping: self, by: \.transfer.recipient).mapValues { $0.map(\.line) }
        return map(\.transfer.recipient).distinct.compactMap { recipient in
            guard let lines = lines[recipient], lines.count > 1 else { return nil }
            return "\(recipient) is paid more than once, in lines \(lines.map(String.init).joined(separator: ", "))."
        }
    }

    /// Checks the rows against the expected totals. If any total is given, each asset needs one.
    package func check(totals: [String]) throws {
        let checked: [AssetInfo] = try totals.map(check(total:))
        guard !totals.isEmpty, let row = first(where: { !checked.contains($0.currency) }) else { return }
        throw Failure(
            .mismatch, "line \(row.line) pays \(row.summary), and no total is given for that asset",
            next: "Correct the file, or give a total for each asset; nothing was drafted")
    }

    /// `expected` is an amount, and where the rows mix assets the symbol or contract after it: `1500 USDC`.
    private func check(total expected: String) throws -> AssetInfo {
        let number: Substring = expected.prefix { $0.isNumber || $0 == "." || $0 == "," }
        let name: String = String(expected.dropFirst(number.count)).trimmed
        let currencies: [AssetInfo] = map(\.currency).distinct.filter { currency in
            name.isEmpty || NameRule.same(currency.denomination.symbol, name)
                || NameRule.same(currency.id.contract?.description ?? "", name)
        }
        guard let currency = currencies.first else {
            throw Failure(.mismatch, "no row pays \(name.quoted)", next: "Check the file")
        }
        guard currencies.count == 1 else {
            throw Failure(
                .ambiguous, "the rows pay more than one asset",
                next: "Give each total with its symbol, as \(option: "expect-total '1500 USDC'")")
        }
        let (total, wanted) = (
            try filter { $0.currency == currency }.map(\.transfer.amount).sum(),
            try currency.denomination.parse(String(number))
        )
        guard total == wanted else {
            throw Failure(
                .mismatch,
                "the rows add up to \(currency.denomination.format(total)), not \(currency.denomination.format(wanted))",
                next: "Correct the file or the total; nothing was drafted")
        }
        return currency
    }
}
