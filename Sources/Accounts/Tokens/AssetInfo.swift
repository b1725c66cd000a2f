import AddressBook
import Ethereum
import Failures

/// The coin of a network, or one of its ERC-20 tokens.
package struct AssetInfo: Hashable, Sendable {
    package let id: AssetID
    package let denomination: Denomination

    package init(id: AssetID, denomination: Denomination) {
        self.id = id
        self.denomination = denomination
    }

    package init(coinOf network: Network) {
        id = .coin
        denomination = network.coin
    }

    package init(_ token: Token) {
        id = .token(token.address)
        denomination = token.denomination
    }
}

extension [AssetInfo] {
    package func all(withSymbol symbol: String) -> [AssetInfo] {
        filter { NameRule.same($0.denomination.symbol, symbol) }
    }

    /// The tokens that stand for the network's coin, as WETH does.
    package func wrappedCoins(of network: Network) -> Set<Address> {
        Set(all(withSymbol: "W" + network.symbol).compactMap(\.id.contract))
    }

    /// Anyone can give a token any symbol, so a symbol counts only while one asset alone has it.
    package func currency(withSymbol symbol: String) throws -> AssetInfo {
        let matches: [AssetInfo] = all(withSymbol: symbol)
        guard let currency = matches.first else {
            throw Failure(
                .notFound, "no token of this network has the symbol \(symbol.quoted)",
                next: "Add it with \(watcher: "token add CONTRACT"), or give its contract")
        }
        guard matches.count == 1 else {
            let choices: String = matches.map { $0.id.contract?.description ?? "the coin" }.joined(separator: ", ")
            throw Failure(
                .ambiguous, "the symbol \(symbol.quoted) is ambiguous: it belongs to \(choices)",
                next: "Give the contract, or remove the token that you do not mean")
        }
        return currency
    }
}
