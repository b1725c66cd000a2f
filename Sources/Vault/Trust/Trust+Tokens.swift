import Codecs
import Ethereum
import Failures
import Review

extension Trust {
    /// A token that is known already is passed over. A built-in one cannot be changed, since wrong decimals would make
    /// a large payment look small.
    package func adding(_ new: [Token], replacing: Bool) throws -> TrustChange {
        var change = TrustChange(.token, to: self)
        var known: [Asset: Token] = Dictionary((tokens + Token.builtIn).map { ($0.asset, $0) }) { $1 }
        var bySymbol: [String: Token] = Dictionary(known.values.map { ($0.symbolOnChain, $0) }) {
            $0.summary < $1.summary ? $0 : $1
        }
        for token in new {
            try at("\(token.address)") { try Name.check(token.denomination.symbol, of: "token") }
            if let old = known[token.asset] {
                guard old != token else { continue }
                if Token.builtIn.contains(old), old.denomination.decimals == token.denomination.decimals { continue }
                guard replacing, !Token.builtIn.contains(old) else { throw old.isKnownOtherwise }
                change.step("Remove the token \(old.summary)") { $0.tokens.removeAll { $0 == old } }
            }
            known[token.asset] = token
            change.step("Add the token \(token.summary)") { $0.tokens.append(token) }
            if let twin = bySymbol.updateValue(token, forKey: token.symbolOnChain), twin.address != token.address {
                change.warn("\(token.address) has the symbol of another token: \(twin.summary).")
            }
        }
        return change
    }

    /// `reference` is a symbol or a contract.
    package func removingToken(_ reference: String, chainID: UInt64?) throws -> TrustChange {
        let address: Address? = Address.isMeant(by: reference) ? try Address(parsing: reference) : nil
        let matches: [Token] = tokens.filter { token in
            (token.address == address || token.denomination.symbol.lowercased() == reference.lowercased())
                && token.chainID == chainID ?? token.chainID
        }
        guard let token = matches.first else {
            throw Failure(.notFound, "no token \(reference.quoted) was added", next: "See `coldpair-sign token list`")
        }
        guard matches.count == 1 else {
            throw Failure(
                .ambiguous, "\(reference.quoted) names several tokens", next: "Give its address and --chain-id")
        }
        var change = TrustChange(.token, to: self)
        change.step("Remove the token \(token.summary)") { $0.tokens.removeAll { $0 == token } }
        return change
    }
}

extension Token {
    package var summary: String {
        "\(denomination.symbol) at \(address) on \(Chain(id: chainID).label), with \(counted(denomination.decimals, "decimal"))"
    }

    fileprivate var asset: Asset { Asset(chainID: chainID, token: address) }
    fileprivate var symbolOnChain: String { "\(chainID) \(denomination.symbol.lowercased())" }

    fileprivate var isKnownOtherwise: Failure {
        Failure(
            .exists, "the token is known already as \(summary.escaped)",
            next: Token.builtIn.contains(self) ? "Leave it out: it is built in" : "Add --force to replace it")
    }
}
