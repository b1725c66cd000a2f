import AddressBook
import Codecs
import Ethereum
import Failures
import Review

extension Trust {
    package func adding(_ token: Token, replacing: Bool) throws -> TrustChange {
        var intake = TokenIntake(into: self, replacing: replacing)
        try intake.add(token)
        return intake.change
    }

    /// An entry that cannot be added raises a warning, so that one bad token does not keep a whole list out.
    package func importing(_ list: [Token], replacing: Bool) throws -> TrustChange {
        var intake = TokenIntake(into: self, replacing: replacing)
        for token in list {
            do {
                try intake.add(token)
            } catch let failure as Failure {
                intake.change.warn("passed over \(token.address): \(failure.cause).")
            }
        }
        return intake.change
    }

    /// `reference` is a symbol or a contract.
    package func removingToken(_ reference: String, chainID: ChainID?) throws -> TrustChange {
        let address: Address? = Address.looksLike(reference) ? try Address(parsing: reference) : nil
        let matches: [Token] = tokens.filter { token in
            (token.address == address || token.denomination.symbol.lowercased() == reference.lowercased())
                && (chainID == nil || token.chainID == chainID)
        }
        guard let token = matches.first else {
            throw Failure(.notFound, "no token \(reference.quoted) was added", next: "See \(signer: "token list")")
        }
        guard matches.count == 1 else {
            throw Failure(
                .ambiguous, "\(reference.quoted) names several tokens",
                next: "Give its address and \(option: "chain-id")")
        }
        var change = TrustChange(.token, to: self)
        change.step("Remove the token \(token.summary)") { $0.tokens.removeAll { $0 == token } }
        return change
    }
}

private struct TokenIntake {
    var change: TrustChange
    private let replacing: Bool
    private var known: [ChainAsset: Token] = [:]
    private var bySymbol: [String: Token] = [:]

    init(into trust: Trust, replacing: Bool) {
        change = TrustChange(.token, to: trust)
        self.replacing = replacing
        for token in trust.tokens + Token.builtIn {
            known[token.asset] = token
            bySymbol[token.symbolOnChain] = token
        }
    }

    /// A token that is known already is passed over. A built-in one cannot be changed, since wrong decimals would make
    /// a large payment look small.
    mutating func add(_ token: Token) throws {
        try NameRule.check(token.denomination.symbol, of: "token")
        if let old = known[token.asset] {
            let isBuiltIn: Bool = Token.builtIn.contains(old)
            let agreesWithBuiltIn = isBuiltIn && old.denomination.decimals == token.denomination.decimals
            if old == token || agreesWithBuiltIn { return }
            guard replacing, !isBuiltIn else {
                throw Failure(
                    .exists, "the token is known already as \(old.summary.escaped)",
                    next: isBuiltIn ? "Leave it out: it is built in" : "Add \(option: "force") to replace it")
            }
            change.step("Remove the token \(old.summary)") { $0.tokens.removeAll { $0 == old } }
        }
        known[token.asset] = token
        change.step("Add the token \(token.summary)") { $0.tokens.append(token) }
        let twin = bySymbol.updateValue(token, forKey: token.symbolOnChain)
        if let twin, twin.address != token.address {
            change.warn("\(token.address) has the symbol of another token: \(twin.summary).")
        }
    }
}

extension Token {
    package var summary: String {
        "\(denomination.symbol) at \(address) on \(Chain(id: chainID).label), with \(pluralized(denomination.decimals, "decimal"))"
    }

    fileprivate var asset: ChainAsset { ChainAsset(chainID: chainID, id: .token(address)) }
    fileprivate var symbolOnChain: String { "\(chainID) \(denomination.symbol.skeleton)" }
}
