import Codecs
import Ethereum
import Failures

enum PayoutColumn: String, SheetColumn {
    case to
    case amount
    case token
    case reference
    case memo
    /// Safe's CSV airdrop layout has this column, which holds native, erc20 or nft.
    case tokenType = "token_type"
    case chain
    /// A symbol takes the place of an empty `token` cell, and must agree with a filled one.
    case symbol
    /// The currency of the amount, where that is not the token.
    case pricedIn = "priced in"
    /// The person who is paid. If that is a contact, the address must be theirs.
    case name

    var isRequired: Bool { self == .to || self == .amount }

    var names: [String] {
        switch self {
        case .to:
            [
                "to", "recipient", "address", "receiver", "payee", "destination", "wallet", "toaddress",
                "recipientaddress", "walletaddress", "beneficiary", "contact",
            ]
        case .amount: ["amount", "value", "quantity", "sum"]
        case .token:
            [
                "token", "asset", "currency", "tokenaddress", "contract", "coin", "paymentcurrency", "paymenttoken",
                "paidin",
            ]
        case .reference: ["reference", "ref", "invoice"]
        case .memo: ["memo", "note", "notes", "comment", "description"]
        case .tokenType: ["tokentype"]
        case .symbol: ["symbol", "tokensymbol", "assetsymbol", "ticker"]
        case .chain: ["chain", "chainid", "network", "blockchain", "paymentchain", "paymentnetwork"]
        case .pricedIn: ["pricedin", "denominationcurrency", "salarycurrency", "fiat", "fiatcurrency"]
        case .name:
            [
                "name", "fullname", "employee", "employeename", "payeename", "recipientname", "contactname",
                "beneficiaryname", "person", "contractor", "contributor", "vendor",
            ]
        }
    }

    /// Beside a column of addresses, one called "payee" holds the person's name.
    static func columns(named names: [String]) -> [PayoutColumn?] {
        let hasAddresses: Bool = names.contains { PayoutColumn(named: $0) == .to && $0.hasSuffix("address") }
        let people: [String] = hasAddresses ? ["payee", "recipient", "beneficiary", "contact"] : []
        return names.map { people.contains($0) ? .name : PayoutColumn(named: $0) }
    }

    func remedy(forMissingAmong names: [String]) -> Remedy? {
        guard self == .amount, Set(names).subtracting(["chainid"]) == ["name", "address"] else { return nil }
        return "It looks like an address book, which \(watcher: "contact import") takes"
    }

    static func order(judgingBy cells: [String]) -> [PayoutColumn] {
        if ["native", "erc20", "nft"].contains(cells.first?.lowercased()) {
            return [.tokenType, .token, .to, .amount]
        }
        return (cells.first?.looksNumeric == true ? [.amount, .to] : [.to, .amount]) + [.token, .reference, .memo]
    }
}
