import Accounts
import AddressBook
import Codecs
import Ethereum
import Failures

/// Finds the rows above the table, such as `Currency | USD`, that say something else than the rows under them.
struct TitleCheck {
    /// In a title these name a chain only after "on", or beside a word such as "network".
    private static let everydayWords: Set<String> = ["base", "sep", "etc", "eth", "hoe"]
    private static let currencyNames: [String: String] = [
        "dollar": "$", "dollars": "$", "euro": "€", "euros": "€", "pounds": "£", "yen": "¥", "francs": "chf",
    ]

    private let network: Network
    /// Each asset that rows are paid in, with the currency that they are priced in.
    private let units: [[String]]

    init(for payouts: [Payout], on network: Network) {
        self.network = network
        units = payouts.map { [$0.currency.denomination.symbol, $0.price?.currency].compactMap { $0 } }.distinct
    }

    func failure(of title: CSV.Row) -> Failure? {
        let fields: [String] = title.cells.flatMap { $0.split(separator: ":") }.map { String($0).trimmed }
        let words: [String] = fields.flatMap(UnknownColumns.words)
        func values(labelled columns: [PayoutColumn?]) -> [String] {
            zip(fields, fields.dropFirst()).filter { columns.contains(PayoutColumn(named: $0.0.asColumnName)) }.map(\.1)
        }

        if let chain = values(labelled: [.chain]).first(where: { !network.isNamed($0) }) ?? otherChain(among: words) {
            return Failure(
                .ambiguous,
                "line \(title.line) stands above the table and names the network \(chain.quoted), not \(network.name)",
                next: "Choose that network with \(option: "network"), or remove the line")
        }
        let currencies: [String] =
            values(labelled: [.token, .pricedIn, .symbol]).filter { $0.allSatisfy(\.isLetter) }
            + words.compactMap(Self.currency)
        guard let currency = currencies.first(where: { !isUnitOfEveryRow($0) }) else { return nil }
        return Failure(
            .ambiguous,
            "line \(title.line) stands above the table and names \(currency.uppercased().quoted), "
                + "which not every row counts in",
            next: "Name each row's currency in a column \"priced in\" or \"token\", and remove the line")
    }

    private static func currency(_ word: String) -> String? {
        let isCurrency: Bool = UnknownColumns.currencyCodes.contains(word) || word.allSatisfy(\.isCurrencySymbol)
        return isCurrency ? word : currencyNames[word]
    }

    private func isUnitOfEveryRow(_ currency: String) -> Bool {
        let currency: String = Self.currencyNames[currency.lowercased()] ?? currency
        return units.allSatisfy { $0.contains { NameRule.same($0, currency) || AmountCell.isSign(currency, of: $0) } }
    }

    private func otherChain(among words: [String]) -> String? {
        // "Base Sepolia" and "Base mainnet" each name one chain.
        let own: [String] = UnknownColumns.words(in: "\(network.name) \(Chain(id: network.chainID).label)")
        let passed: [String] = own + (words.contains(where: network.isNamed) ? ["mainnet"] : [])
        let speaksOfChains: Bool = words.contains(where: UnknownColumns.chainWords.contains)
        return zip([""] + words, words).first { previous, word in
            guard ChainID(naming: word) != nil, !network.isNamed(word), !passed.contains(word) else { return false }
            return speaksOfChains || previous == "on" || !Self.everydayWords.contains(word)
        }?.1
    }
}

extension Network {
    /// Whether a file's cell names this network, as it is called here or by its chain's name or id.
    func isNamed(_ text: String) -> Bool { NameRule.same(text, name) || ChainID(naming: text) == chainID }
}
