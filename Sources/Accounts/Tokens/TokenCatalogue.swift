import Codecs
import Database
import Ethereum
import Node

/// A token, and how we came to know of it.
package struct KnownToken: Sendable {
    package enum Trust: String, Sendable {
        /// The token is built in, or the person added it.
        case added
        /// The token is in an imported list.
        case listed
        /// The token was seen on the chain, and only its own contract says what it is.
        case unverified
    }

    package let token: Token
    package let name: String
    package let standing: Trust
    /// Whether its symbol reads like that of the coin, or of a more trusted token.
    package let borrowsSymbol: Bool
}

/// Every token that we have heard of: added, imported from a list, or seen on the chain.
package struct TokenCatalogue: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Keeps the list for searching. With `adding`, its tokens of that chain are added as well.
    package func importTokens(_ file: JSON, adding chainID: ChainID?) throws -> TokenList {
        let list = try TokenList(json: file)
        try database.transaction {
            for token in list.tokens {
                try database.run(
                    """
                    INSERT OR REPLACE INTO listed_tokens (chain_id, address, symbol, decimals, name)
                    VALUES (?, ?, ?, ?, ?)
                    """, token.chainID, token.address,
                    token.denomination.symbol, token.denomination.decimals, list.names[token] ?? "")
                if token.chainID == chainID { try TokenTable(store).add(token) }
            }
        }
        return list
    }

    /// Every ERC-20 token that we know of, once, at the highest trust that it has.
    package func catalogue(on network: Network) throws -> [KnownToken] {
        let listed: [(Token, String)] = try namedTokens("name FROM listed_tokens WHERE", on: network.chainID)
        let names = Dictionary(keepingFirst: listed.map { ($0.address, $1) })
        let groups: [(KnownToken.Trust, [Token])] = [
            (.added, try TokenTable(store).tokens(on: network.chainID)), (.listed, listed.map(\.0)),
            (.unverified, try namedTokens("'' FROM seen_tokens WHERE NOT is_nft AND", on: network.chainID).map(\.0)),
        ]
        var symbols: Set<String> = [network.symbol.skeleton]
        var seen: Set<Address> = []
        return groups.flatMap { standing, tokens in
            defer { symbols.formUnion(tokens.map(\.denomination.symbol.skeleton)) }
            return tokens.filter { !$0.isCoin && seen.insert($0.address).inserted }.map { token in
                KnownToken(
                    token: token, name: names[token.address] ?? "", standing: standing,
                    borrowsSymbol: symbols.contains(token.denomination.symbol.skeleton))
            }
        }
    }

    /// Searches by symbol, name or contract, and puts exact symbols first.
    package func searchTokens(for text: String, on network: Network) throws -> [KnownToken] {
        let wanted: String = text.lowercased()
        let found: [KnownToken] = try catalogue(on: network).filter { known in
            known.token.denomination.symbol.lowercased().contains(wanted) || known.name.lowercased().contains(wanted)
                || (Address.looksLike(text) && known.token.address.bytes.prefixedHex.hasPrefix(wanted))
        }
        let isExact: (KnownToken) -> Bool = { $0.token.denomination.symbol.lowercased() == wanted }
        return found.filter(isExact) + found.filter { !isExact($0) }
    }

    /// The coin and the added or listed tokens whose symbol reads like this one's.
    package func namesakes(of token: Token, on network: Network) throws -> [AssetInfo] {
        let others: [Token] = try catalogue(on: network).filter { $0.standing != .unverified }.map(\.token)
        return ([AssetInfo(coinOf: network)] + others.map(AssetInfo.init)).filter {
            $0.id != .token(token.address) && $0.denomination.symbol.skeleton == token.denomination.symbol.skeleton
        }
    }

    package func seenContracts(on chainID: ChainID) throws -> Set<Address> {
        Set(try statedDenominations(on: chainID).keys)
    }

    /// What each contract in the history calls itself.
    package func statedDenominations(on chainID: ChainID) throws -> [Address: Denomination] {
        Dictionary(
            keepingFirst: try namedTokens("'' FROM seen_tokens WHERE", on: chainID).map {
                ($0.0.address, $0.0.denomination)
            })
    }

    private func namedTokens(_ source: String, on chainID: ChainID) throws -> [(Token, String)] {
        try database.rows("SELECT address, symbol, decimals, \(source) chain_id = ? ORDER BY rowid", chainID) { row in
            let token = Token(
                chainID: chainID, address: try row.next(),
                denomination: Denomination(symbol: try row.next(), decimals: try row.next()))
            return (token, try row.next())
        }
    }

    func hasSeen(_ contract: Address, on chainID: ChainID) throws -> Bool {
        try database.value("SELECT 1 FROM seen_tokens WHERE chain_id = ? AND address = ?", chainID, contract) == true
    }

    func recordSeen(_ contract: Address, as denomination: Denomination, isNFT: Bool, on chainID: ChainID) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO seen_tokens (chain_id, address, symbol, decimals, is_nft)
            VALUES (?, ?, ?, ?, ?)
            """,
            chainID, contract, denomination.symbol, denomination.decimals, isNFT)
    }
}
