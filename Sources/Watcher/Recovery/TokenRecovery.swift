import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Adds one chain's tokens. False decimals or a borrowed symbol would change what `send` pays, so each token is checked
/// against its contract, and none takes a symbol that is in use.
struct TokenRecovery: SessionClient {
    /// A signer with more tokens on a chain has imported a list, most of which was never watched.
    private static let maxChosenTokens: Int = 20

    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    /// A signer need not know the tokens that it has paid, so those of `transfers` are added too.
    func addTokens(_ exported: [Token], andThoseOf transfers: [Transfer]) throws {
        let listed: [Token] = exported.filter { $0.chainID == network.chainID && !$0.isCoin }
        let wanted: [Token] = try listed.count > Self.maxChosenTokens ? held(among: listed) : listed
        for contract in (wanted.map(\.address) + transfers.compactMap(\.asset.contract)).distinct {
            do {
                try add(contract, statedAs: listed.first { $0.address == contract }?.denomination)
            } catch let failure as Failure where !failure.isAboutServer && failure.code != .disk {
                observer.warn("The token \(contract) is left out: \(failure.cause).")
            }
        }
    }

    private func held(among tokens: [Token]) throws -> [Token] {
        let holdings = BalanceKey.all(of: try AccountTable(store).all().map(\.address), in: tokens.map(AssetInfo.init))
        let amounts: [BalanceKey: UInt256] = try BalanceReader(session).read(holdings, at: node.ask(.head).number)
            .amounts
        let assets = Set(amounts.filter { $1 > 0 }.keys.map(\.asset))
        return tokens.filter { assets.contains(.token($0.address)) }
    }

    private func add(_ contract: Address, statedAs stated: Denomination?) throws {
        let known: [AssetInfo] = try TokenTable(store).currencies(on: network)
        let isKnown: Bool = known.contains { $0.id == .token(contract) } || Token.isCoin(contract, on: network.chainID)
        guard !isKnown else { return }
        let token: Token = try TokenLookup(session).token(
            at: contract, symbol: stated?.symbol, decimals: stated.map { UInt8(clamping: $0.decimals) })
        let symbol: String = token.denomination.symbol
        guard !known.contains(where: { $0.denomination.symbol.lowercased() == symbol.lowercased() }) else {
            throw Failure(
                .exists, "another asset has the symbol \(symbol.quoted)", next: "Add it with \(watcher: "token add")")
        }
        try TokenTable(store).add(token)
    }
}
