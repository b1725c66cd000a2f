import Accounts
import AddressBook
import Codecs
import Ethereum
import Failures

extension Payroll {
    /// Checks the rows against the expected totals. If any is given, each row must count in one.
    package func check(totals expected: [String]) throws {
        let tests: [(Payout) -> Bool] = try expected.map(check(total:))
        guard !tests.isEmpty, let row = rows.first(where: { row in !tests.contains { $0(row) } }) else { return }
        throw Failure(
            .mismatch, "line \(row.line) pays \(row.summary), and no total is given for that asset",
            next: "Correct the file, or give a total for each asset; nothing was drafted")
    }

    /// `expected` is an amount, and where the rows mix assets the symbol, contract or currency after it: `1500 USDC`.
    /// The result tells which rows count in it.
    private func check(total expected: String) throws -> (Payout) -> Bool {
        let number = String(expected.prefix { $0.isNumber || $0 == "." || $0 == "," })
        let name: String = String(expected.dropFirst(number.count)).trimmed
        let assets = totals.assets.filter { asset, _ in name.isEmpty || asset.isNamed(name) }
        if assets.isEmpty, let total = totals.prices.first(where: { NameRule.same($0.currency, name) }) {
            let wanted = try Money(number, currency: name)
            guard total == wanted else { throw Self.mismatch("\(total)", not: "\(wanted)") }
            return { $0.price?.currency == total.currency }
        }
        guard let (asset, total) = assets.first else {
            throw Failure(.mismatch, "no row pays \(name.quoted)", next: "Check the file")
        }
        guard assets.count == 1 else {
            throw Failure(
                .ambiguous, "the rows pay more than one asset",
                next: "Give each total with its symbol, as \(option: "expect-total '1500 USDC'")")
        }
        let wanted: UInt256 = try asset.denomination.parse(number)
        guard total == wanted else {
            throw Self.mismatch(asset.denomination.format(total), not: asset.denomination.format(wanted))
        }
        return { $0.currency == asset }
    }

    private static func mismatch(_ total: String, not wanted: String) -> Failure {
        Failure(
            .mismatch, "the rows add up to \(total), not \(wanted)",
            next: "Correct the file or the total; nothing was drafted")
    }
}

extension AssetInfo {
    /// Whether the text is its symbol or its contract.
    func isNamed(_ name: String) -> Bool {
        NameRule.same(denomination.symbol, name) || id.contract.map { NameRule.same($0.description, name) } == true
    }
}
