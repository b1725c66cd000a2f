import Codecs
import Ethereum
import Failures
import Node

/// A token, and how we came to know of it.
package struct KnownToken: Sendable {
    package enum Standing: String, Sendable {
        /// Built in, or added by the person.
        case added
        /// In an imported list.
        case listed
        /// It arrived, and has only its own word for what it is.
        case unverified
    }

    package let token: Token
    package let name: String
    package let standing: Standing
    /// Whether its symbol reads like that of the coin, or of a token in better standing.
    package let borrowsSymbol: Bool
}

extension Store {
    /// Keeps the list for searching. With `adding`, its tokens of that chain are added as well.
    package func importTokens(_ file: JSON, adding chainID: UInt64?) throws -> TokenList {
        let list = try TokenList(json: file)
        try database.transaction {
            for token in list.tokens {
                try database.run(
                    "INSERT OR REPLACE INTO listed_tokens VALUES (?, ?, ?, ?, ?)", token.chainID, token.address,
                    token.denomination.symbol, token.denomination.decimals, list.names[token] ?? "")
                if token.chainID == chainID { try add(token) }
            }
        }
        return list
    }

    /// Every ERC-20 token that we know of, once, in its best standing.
    package func catalogue(on network: Network) throws -> [KnownToken] {
        let listed: [(Token, String)] = try namedTokens("name FROM listed_tokens WHERE", on: network.chainID)
        let names = Dictionary(keepingFirst: listed.map { ($0.address, $1) })
        let groups: [(KnownToken.Standing, [Token])] = [
            (.added, try tokens(on: network.chainID)), (.listed, listed.map(\.0)),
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

    /// By symbol, name or contract, with the exact symbols first.
    package func searchTokens(for text: String, on network: Network) throws -> [KnownToken] {
        let wanted: String = text.lowercased()
        let found: [KnownToken] = try catalogue(on: network).filter { known in
            known.token.denomination.symbol.lowercased().contains(wanted) || known.name.lowercased().contains(wanted)
                || (Address.isMeant(by: text) && known.token.address.bytes.prefixedHex.hasPrefix(wanted))
        }
        let isExact: (KnownToken) -> Bool = { $0.token.denomination.symbol.lowercased() == wanted }
        return found.filter(isExact) + found.filter { !isExact($0) }
    }

    /// The coin and the added or listed tokens whose symbol reads like this one's.
    package func namesakes(of token: Token, on network: Network) throws -> [Currency] {
        let others: [Token] = try catalogue(on: network).filter { $0.standing != .unverified }.map(\.token)
        return ([Currency(coinOf: network)] + others.map(Currency.init)).filter {
            $0.token != token.address && $0.denomination.symbol.skeleton == token.denomination.symbol.skeleton
        }
    }

    package func seenContracts(on chainID: UInt64) throws -> Set<Address> {
        Set(try statedDenominations(on: chainID).keys)
    }

    /// What each contract in the history calls itself.
    func statedDenominations(on chainID: UInt64) throws -> [Address: Denomination] {
        Dictionary(
            keepingFirst: try namedTokens("'' FROM seen_tokens WHERE", on: chainID).map {
                ($0.0.address, $0.0.denomination)
            })
    }

    private func namedTokens(_ source: String, on chainID: UInt64) throws -> [(Token, String)] {
        try database.rows("SELECT address, symbol, decimals, \(source) chain_id = ? ORDER BY rowid", chainID) { row in
            let token = Token(
                chainID: chainID, address: try row.next(),
                denomination: Denomination(symbol: try row.next(), decimals: try row.next()))
            return (token, try row.next())
        }
    }
}

extension Watcher {
    /// Asks new contracts what they call themselves. One that will not say is "?", with no decimals.
    func discover(_ contracts: [Address: Bool]) throws {
        let unseen: [(key: Address, value: Bool)] = try contracts.filter { contract, _ in
            try store.database.value(
                "SELECT 1 FROM seen_tokens WHERE chain_id = ? AND address = ?", network.chainID, contract) != true
        }
        let queries: [Query<(Bytes, Bytes)>] = unseen.map {
            Self.output(of: ERC20.symbol, at: $0.key).and(Self.output(of: ERC20.decimals, at: $0.key))
        }
        let answers: [(Bytes, Bytes)] = try ask(each: queries, doing: "Reading tokens")
        try store.database.transaction {
            for ((contract, isNFT), (symbol, decimals)) in zip(unseen, answers) {
                let text = String((ERC20.text(inResult: symbol) ?? "?").unicodeScalars.prefix(32))
                let places: UInt8? = UInt256(bigEndian: decimals)?.asUInt64.flatMap(UInt8.init(exactly:))
                try store.database.run(
                    "INSERT OR IGNORE INTO seen_tokens VALUES (?, ?, ?, ?, ?)", network.chainID, contract, text,
                    isNFT ? 0 : places ?? 0, isNFT)
            }
        }
    }

    /// Empty on any refusal: a stranger's contract must not be able to stop a sync.
    private static func output(of function: ABIFunction, at contract: Address) -> Query<Bytes> {
        let call: JSON = ["to": contract, "data": function.selector.prefixedHex]
        return Query("eth_call", call, BlockTag.latest, read: { try $0.data() }, refused: { _ in [] })
    }
}

extension String {
    /// Cyrillic and Greek capitals, and signs, with the Latin letters that they pass for.
    private static let doubles = Dictionary(
        keepingFirst: zip(
            "АВСЕНІЈКМОРЅТХУԁΑΒΕΗΙΚΜΝΟΡΤΧΥΖ₮01ՍԀ".unicodeScalars, "ABCEHIJKMOPSTXYDABEHIKMNOPTXYZTOIUD".unicodeScalars))

    /// A symbol as a hasty reader takes it: in capitals, without look-alike letters, spaces, marks or hidden signs.
    fileprivate var skeleton: String {
        let scalars: [Unicode.Scalar] = uppercased().unicodeScalars.map { Self.doubles[$0] ?? $0 }
        return String(
            UnicodeScalarView(scalars.filter { $0.isASCII && Character($0).isLetter || Character($0).isNumber }))
    }
}
