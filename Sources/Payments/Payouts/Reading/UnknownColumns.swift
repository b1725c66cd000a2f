import Accounts
import Codecs
import Ethereum
import Failures

/// Finds the columns that we do not use and that could change what a row means.
struct UnknownColumns {
    static let chainWords: Set<String> = ["chain", "chainid", "network", "blockchain"]
    private static let currencyWords: Set<String> = [
        "currency", "ccy", "fiat", "denomination", "denominated", "priced", "token", "asset", "coin", "unit", "units",
        "decimals", "wei", "gwei",
    ]
    private static let fiatCodes: Set<String> = [
        "usd", "eur", "gbp", "chf", "jpy", "cad", "aud", "nzd", "sgd", "hkd", "cny", "inr", "brl", "mxn", "sek", "nok",
        "dkk", "pln", "czk", "krw", "zar", "aed", "$", "€", "£", "¥",
    ]
    static let currencyCodes: Set<String> = fiatCodes.union(["btc", "eth", "usdc", "usdt", "dai"])

    private let sheet: Sheet<PayoutColumn>
    private let symbols: Set<String>
    private let people: Set<String>

    /// `assets` are those of the network in use, and `people` are the contacts' names in lower case.
    init(of sheet: Sheet<PayoutColumn>, knowing assets: [AssetInfo], people: Set<String>) {
        self.people = people
        self.sheet = sheet
        symbols = Self.currencyCodes.union(assets.map { $0.denomination.symbol.lowercased() })
    }

    static func isFiat(_ text: String) -> Bool { fiatCodes.contains(text.lowercased()) }

    var failures: [Failure] {
        sheet.unknownColumns.compactMap { place, heading in
            let cells: [String] = sheet.rows.compactMap { $0.cell(at: place) }
            guard !cells.isEmpty, let subject = subject(named: heading) ?? subject(of: cells) else { return nil }
            let name: String = heading.isEmpty ? "\(place + 1)" : heading.quoted
            return Failure(
                .ambiguous, "the column \(name) seems to name \(subject), and would not be used",
                next:
                    "Call a column \"chain\", \"token\", \"priced in\" or \"name\" to have it used, or pass it over with "
                    + "\(option: "ignore-column NAME")")
        }
    }

    private func subject(named heading: String) -> String? {
        let words: [String] = Self.words(in: heading)
        if words.contains(where: Self.chainWords.contains) { return "a chain" }
        return words.contains { Self.currencyWords.contains($0) || Self.currencyCodes.contains($0) }
            ? "a currency" : nil
    }

    /// A heading can be in any language, so the cells count too. One is enough, since the rest may be unknown to us.
    private func subject(of cells: [String]) -> String? {
        if cells.contains(where: { symbols.contains($0.lowercased()) }) { return "a currency" }
        if cells.contains(where: { $0.first?.isLetter == true && ChainID(naming: $0) != nil }) { return "a chain" }
        if 2 * cells.count(where: { people.contains($0.lowercased()) }) > cells.count { return "a person" }
        return cells.contains(where: \.isWholeAddress) ? "an address" : nil
    }

    /// Cuts at all but letters and currency signs, and before the capital of `paymentChain`.
    static func words(in heading: String) -> [String] {
        var spaced: String = ""
        for character in heading {
            if character.isUppercase, spaced.last?.isLowercase == true { spaced.append(" ") }
            spaced += character.isLetter ? String(character) : character.isCurrencySymbol ? " \(character) " : " "
        }
        return spaced.lowercased().split(separator: " ").map(String.init)
    }
}
