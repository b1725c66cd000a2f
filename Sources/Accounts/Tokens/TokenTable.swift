import Database
import Ethereum
import Failures

/// The tokens that were added, which with the built-in ones count in balances, books and alarms.
package struct TokenTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Release 0.1.0 let the coin be added under its contract. That row is passed over.
    package func addedTokens(on chainID: ChainID) throws -> [Token] {
        try database.rows("SELECT address, symbol, decimals FROM tokens WHERE chain_id = ? ORDER BY rowid", chainID) {
            row in
            Token(
                chainID: chainID, address: try row.next(),
                denomination: Denomination(symbol: try row.next(), decimals: try row.next()))
        }.filter { !$0.isCoin }
    }

    /// The added tokens, then the built-in ones.
    package func tokens(on chainID: ChainID) throws -> [Token] {
        let added: [Token] = try addedTokens(on: chainID)
        let addresses = Set(added.map(\.address))
        return added + Token.builtIn.filter { $0.chainID == chainID && !addresses.contains($0.address) }
    }

    package func add(_ token: Token) throws {
        try database.run(
            "INSERT OR REPLACE INTO tokens (chain_id, address, symbol, decimals) VALUES (?, ?, ?, ?)", token.chainID,
            token.address,
            token.denomination.symbol,
            token.denomination.decimals)
    }

    /// `text` is a symbol or a contract. Returns the contract.
    package func removeToken(_ text: String, on chainID: ChainID) throws -> Address {
        let added: [AssetInfo] = try addedTokens(on: chainID).map(AssetInfo.init)
        let contract =
            try Address.looksLike(text) ? Address(parsing: text) : added.currency(withSymbol: text).id.contract
        let neverAdded = Failure(.notFound, "that token was never added", next: "See \(watcher: "token list")")
        guard let contract else { throw neverAdded }
        let removed = try database.run("DELETE FROM tokens WHERE chain_id = ? AND address = ?", chainID, contract)
        guard removed > 0 else { throw neverAdded }
        return contract
    }

    /// The coin, then the tokens.
    package func currencies(on network: Network) throws -> [AssetInfo] {
        try [AssetInfo(coinOf: network)] + tokens(on: network.chainID).map(AssetInfo.init)
    }
}
