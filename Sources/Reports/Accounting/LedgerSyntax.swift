import Codecs
import Failures

/// One balanced transaction of a plain-text ledger. Its names are safe to write as they are, and its texts are not.
struct LedgerTransaction {
    struct Posting {
        let account: String
        let number: String
        let commodity: String
        /// What it was worth, as in `-42.10 USD`.
        var value: String?
    }

    let day: Day
    let kind: String
    var payee: String?
    let narration: String
    var notes: [(key: String, text: String)] = []
    let postings: [Posting]
}

/// How one plain-text accounting program spells things.
protocol LedgerSyntax {
    var preamble: String { get }
    func text(of transaction: LedgerTransaction) -> String
    /// States that the account holds exactly this much at the end of the day.
    func assertion(of balance: LedgerTransaction.Posting, on day: Day) -> String
    func price(of commodity: String, _ number: String, in currency: String, on day: Day) -> String
    func declaration(ofAccount account: String, on day: Day) -> String
    func declaration(ofCommodity commodity: String, on day: Day) -> String
}

struct HledgerSyntax: LedgerSyntax {
    let preamble: String = "decimal-mark .\n\n"

    /// The kind stands as the transaction's code, so that a payee which starts with a bracket is not taken for one.
    func text(of transaction: LedgerTransaction) -> String {
        let description: [String] = [transaction.payee, transaction.narration].compactMap { $0.map(Self.plain) }
        let head: String = "\(transaction.day) * (\(transaction.kind)) \(description.joined(separator: " | "))\n"
        // A comma would end a tag's text, and start another tag.
        let notes: [String] = transaction.notes.map { "    ; \($0): \(Self.plain($1).replacing(",", with: " "))\n" }
        let postings: [String] = transaction.postings.map {
            "    \($0.account)  \(Self.amount($0))\($0.value.map { "  ; value: \($0)" } ?? "")\n"
        }
        return head + notes.joined() + postings.joined() + "\n"
    }

    func assertion(of balance: LedgerTransaction.Posting, on day: Day) -> String {
        "\(day) * (balance) Balance on the chain\n"
            + "    \(balance.account)  0 \(Self.symbol(balance.commodity)) = \(Self.amount(balance))\n\n"
    }

    func price(of commodity: String, _ number: String, in currency: String, on day: Day) -> String {
        "P \(day) \(Self.symbol(commodity)) \(number) \(currency)\n"
    }

    func declaration(ofAccount account: String, on day: Day) -> String { "account \(account)\n" }
    func declaration(ofCommodity commodity: String, on day: Day) -> String { "commodity \(Self.symbol(commodity))\n" }

    private static func amount(_ posting: LedgerTransaction.Posting) -> String {
        "\(posting.number) \(symbol(posting.commodity))"
    }

    private static func symbol(_ commodity: String) -> String {
        commodity.allSatisfy(\.isLetter) ? commodity : "\"\(commodity)\""
    }

    /// hledger has no quoting. A semicolon would start a comment, and a bar would end the payee.
    private static func plain(_ text: String) -> String { text.escaped.replacingScalars([";": ",", "|": "/"]) }
}

struct BeancountSyntax: LedgerSyntax {
    let preamble: String = ""

    func text(of transaction: LedgerTransaction) -> String {
        let description: [String] = [transaction.payee, transaction.narration].compactMap { $0.map(Self.string) }
        let head: String = "\(transaction.day) * \(description.joined(separator: " "))\n"
        let notes: [String] = ([("kind", transaction.kind)] + transaction.notes).map { "  \($0): \(Self.string($1))\n" }
        let postings: [String] = transaction.postings.map {
            "  \($0.account)  \($0.number) \($0.commodity)\n\($0.value.map { "    value: \($0)\n" } ?? "")"
        }
        return head + notes.joined() + postings.joined() + "\n"
    }

    /// Beancount checks at the start of a day, and passes the last digit unless the tolerance is 0.
    func assertion(of balance: LedgerTransaction.Posting, on day: Day) -> String {
        "\(day.advanced(by: 1)) balance \(balance.account)  \(balance.number) ~ 0 \(balance.commodity)\n\n"
    }

    func price(of commodity: String, _ number: String, in currency: String, on day: Day) -> String {
        "\(day) price \(commodity) \(number) \(currency)\n"
    }

    func declaration(ofAccount account: String, on day: Day) -> String { "\(day) open \(account)\n" }
    func declaration(ofCommodity commodity: String, on day: Day) -> String { "\(day) commodity \(commodity)\n" }

    private static func string(_ text: String) -> String {
        "\"\(text.escaped.replacingScalars(["\\": "\\\\", "\"": "\\\""]))\""
    }
}

extension String {
    /// This goes by scalars, since a quote with a combining mark on it is another character but still a quote.
    fileprivate func replacingScalars(_ replacements: [Unicode.Scalar: String]) -> String {
        guard unicodeScalars.contains(where: { replacements[$0] != nil }) else { return self }
        return unicodeScalars.map { replacements[$0] ?? String($0) }.joined()
    }
}
