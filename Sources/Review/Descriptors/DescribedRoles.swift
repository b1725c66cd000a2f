import Ethereum

/// A descriptor says how to show a value, and not what it does. These are the roles that can be told from its formats
/// and labels.
struct DescribedRoles {
    /// The members with these names hold a token, or the target of an inner call, which is reviewed by itself.
    var settledNames: Set<String> = []
    /// The descriptor shows these addresses as accounts, even where they are packed into numbers or bytes.
    var accounts: [(name: String, address: Address)] = []
    /// The descriptor says that these addresses stand for the sender or the coin.
    var placeholders: Set<Address> = []
    var payments: [Exchange.Lot] = []
    var minimums: [Exchange.Lot] = []

    private static let payingWords: Set<String> = ["send", "swap", "sell", "pay", "spend", "supply", "deposit"]
    private static let receivingWords: Set<String> = ["receive", "buy", "purchasing"]

    static func isMinimum(_ label: String) -> Bool { !words(of: label).isDisjoint(with: ["min", "minimum"]) }

    private static func words(of label: String) -> Set<String> {
        Set(label.lowercased().split { !$0.isLetter }.map(String.init))
    }

    mutating func note(_ lot: Exchange.Lot, labelled label: String) {
        let words: Set<String> = Self.words(of: label)
        if Self.isMinimum(label) {
            minimums.append(lot)
        } else if !words.isDisjoint(with: Self.receivingWords) {
            // Such an amount need not be the return of a trade, so a token that is not named proves nothing.
            if case .fungible = lot.good { minimums.append(lot) }
        } else if !words.isDisjoint(with: Self.payingWords) {
            payments.append(lot)
        }
    }
}
