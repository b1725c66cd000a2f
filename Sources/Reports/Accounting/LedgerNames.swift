import Accounts
import Books
import Codecs
import Ethereum

/// The accounts and commodities of a ledger, in the form that beancount demands and hledger takes too. A name that two
/// things would share gets the start of the second one's address.
struct LedgerNames {
    private struct Key: Hashable {
        let chainID: ChainID
        let address: Address?
    }

    private struct Category: Hashable {
        let kind: Entry.Kind
        let name: String?
    }

    static let opening: String = "Equity:Opening"
    static let fees: String = "Expenses:Fees"
    /// Beancount reads these as words of its own.
    private static let reserved: Set<String> = ["TRUE", "FALSE", "NULL"]

    private var wallets: [Key: String] = [:]
    private var walletNames: Set<String> = []
    private var commodities: [Key: String] = [:]
    private var categories: [Category: String] = [:]

    /// The names are given out for all tokens at once, so that a token has the same one in every period's file.
    init(assets: [(network: Network, assets: [AssetInfo])]) {
        for (network, assets) in assets {
            var taken: Set<String> = Self.reserved
            for asset in assets {
                var name: String = Self.commodity(for: asset.denomination.symbol)
                if name.count < 2 || taken.contains(name) {
                    name += "-" + Self.suffix(for: asset.id.contract ?? .zero)
                }
                taken.insert(name)
                commodities[Key(chainID: network.chainID, address: asset.id.contract)] = name
            }
        }
    }

    func commodity(of asset: AssetInfo, on network: Network) -> String {
        commodities[Key(chainID: network.chainID, address: asset.id.contract)]
            ?? Self.commodity(for: asset.denomination.symbol)
    }

    mutating func account(of account: Account, on network: Network) -> String {
        let key = Key(chainID: network.chainID, address: account.address)
        if let name = wallets[key] { return name }
        var name: String = "Assets:\(Self.component(network.name)):\(Self.component(account.label))"
        if walletNames.contains(name) { name += "-\(Self.suffix(for: account.address))-\(network.chainID)" }
        walletNames.insert(name)
        wallets[key] = name
        return name
    }

    /// The account on the other side of a booking. A colon in a category makes a subaccount.
    mutating func counterAccount(of booking: Booking, isGain: Bool) -> String {
        let kind: Entry.Kind =
            booking.kind == .unexplained && booking.category != nil ? (isGain ? .income : .expense) : booking.kind
        let category = Category(kind: kind, name: booking.category)
        if let name = categories[category] { return name }
        let parts: [String] = (category.name ?? "").split(separator: ":").map { Self.component(String($0)) }
        let root: [String] =
            switch kind {
            case .income: parts.isEmpty ? ["Income:Uncategorised"] : ["Income"]
            case .expense, .call: parts.isEmpty ? ["Expenses:Uncategorised"] : ["Expenses"]
            case .transfer: ["Equity:Transfers"]
            case .trade: ["Equity:Trades"]
            case .unexplained: ["Equity:Unexplained"]
            }
        let name: String = (root + parts).joined(separator: ":")
        categories[category] = name
        return name
    }

    /// Letters, digits and dashes, with a capital or a digit first.
    private static func component(_ text: String) -> String {
        let words: [String.UnicodeScalarView.SubSequence] = text.unicodeScalars.split { !$0.isLetterOrDigit }
        let joined: String = words.map(String.init).joined(separator: "-")
        guard let first = joined.unicodeScalars.first else { return "X" }
        let capital: String.UnicodeScalarView = first.properties.uppercaseMapping.unicodeScalars
        let canLead: Bool =
            capital.count == 1
            && capital.allSatisfy { [.uppercaseLetter, .decimalNumber].contains($0.properties.generalCategory) }
        return canLead ? String(capital) + String(joined.unicodeScalars.dropFirst()) : "X" + joined
    }

    /// ASCII capitals and digits, with a capital first.
    private static func commodity(for symbol: String) -> String {
        let kept = String(symbol.uppercased().filter { $0.isASCII && ($0.isLetter || $0.isNumber) }.prefix(14))
        return kept.first?.isLetter == true ? kept : "X" + kept
    }

    private static func suffix(for address: Address) -> String { Bytes(address.bytes.prefix(4)).hex.uppercased() }
}

extension Unicode.Scalar {
    fileprivate var isLetterOrDigit: Bool {
        [.uppercaseLetter, .lowercaseLetter, .otherLetter, .modifierLetter, .decimalNumber].contains(
            properties.generalCategory)
    }
}
