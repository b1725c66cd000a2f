import Codecs
import Ethereum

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

    var isRequired: Bool { self == .to || self == .amount }

    var names: [String] {
        switch self {
        case .to:
            [
                "to", "recipient", "address", "receiver", "payee", "destination", "wallet", "toaddress",
                "recipientaddress", "walletaddress", "beneficiary", "contact",
            ]
        case .amount: ["amount", "value", "quantity", "sum"]
        case .token: ["token", "asset", "currency", "tokenaddress", "contract", "coin"]
        case .reference: ["reference", "ref", "invoice"]
        case .memo: ["memo", "note", "notes", "comment", "description"]
        case .tokenType: ["tokentype"]
        case .symbol: ["symbol", "tokensymbol", "assetsymbol", "ticker"]
        case .chain: ["chain", "chainid", "network"]
        }
    }

    static func order(judgingBy cells: [String]) -> [PayoutColumn] {
        if ["native", "erc20", "nft"].contains(cells.first?.lowercased()) {
            return [.tokenType, .token, .to, .amount]
        }
        return (cells.first?.looksNumeric == true ? [.amount, .to] : [.to, .amount]) + [.token, .reference, .memo]
    }
}
