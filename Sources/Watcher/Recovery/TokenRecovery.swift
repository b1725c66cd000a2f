import Accounts
import Codecs
import Ethereum
import Failures

/// Adds one chain's tokens. False decimals or a borrowed symbol would change what `send` pays, so each token is checked
/// against its contract, and none takes a symbol that is in use.
struct TokenRecovery: SessionClient {
    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    /// A signer need not know the tokens that it has paid, so those of `transfers` are added too.
    func addTokens(_ exported: [Token], andThoseOf transfers: [Transfer]) throws {
        let listed: [Token] = exported.filter { $0.chainID == network.chainID && !$0.isCoin }
        for contract in (listed.map(\.address) + transfers.compactMap(\.asset.contract)).distinct {
            do {
                try add(contract, statedAs: listed.first { $0.address == contract }?.denomination)
            } catch let failure as Failure where !failure.isAboutServer && failure.code != .disk {
                observer.warn("The token \(contract) is left out: \(failure.cause).")
            }
        }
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
