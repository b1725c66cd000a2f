import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Terminal
import Watcher

extension Option {
    fileprivate static let tokenSymbol = Option("--symbol", "S", help: "Call it this, whatever the contract says")
    fileprivate static let decimals = Option("--decimals", "D", help: "For a contract that does not state them")
    fileprivate static let all = Option("--all", help: "Also those that arrived and have not been added")
}

extension Command {
    static let tokenAdd = Command(
        "token add", ["ADDRESS"], summary: "Add an ERC-20 token of the network in use",
        options: [.tokenSymbol, .decimals],
        example: "0x514910771AF9Ca656af840dff83E8264EcF986CA"
    ) { invocation in
        let contract = try Address(parsing: invocation.arguments[0])
        let session: ChainSession = try invocation.session()
        guard !Token.isCoin(contract, on: session.network.chainID) else {
            return try invocation.console.result(
                ["tokens": [Token]()],
                saying: "\(contract) is the coin, \(session.network.symbol), and needs no adding.")
        }
        let token: Token = try TokenLookup(session).token(
            at: contract, symbol: invocation.value(.tokenSymbol),
            decimals: invocation.number(.decimals, in: 0...UInt8.max))
        try WatchSetup(invocation.sessions(session.store)).add(token)
        let (symbol, decimals) = (token.denomination.symbol, token.denomination.decimals)
        for other in try TokenCatalogue(session.store).namesakes(of: token, on: session.network) {
            invocation.console.warn(
                "\(other.id.contract?.description ?? "The coin") is also called \(other.denomination.symbol). One of them may be a fake."
            )
        }
        try invocation.console.result(
            ["tokens": [token]], saying: "Added \(symbol), with \(pluralized(decimals, "decimal")), at \(contract).")
    }

    static let tokenList = Command("token list", summary: "List the tokens of the network in use", options: [.all]) {
        invocation in
        let store: Store = try invocation.store()
        let network: Network = try invocation.network(in: store)
        let known: [KnownToken] = try TokenCatalogue(store).catalogue(on: network)
        let arrived: Set<Address> = try TokenCatalogue(store).seenContracts(on: network.chainID)
        let hidden: [KnownToken] = known.filter { $0.standing != .added && arrived.contains($0.token.address) }
        try invocation.show(
            known.filter { $0.standing == .added } + (invocation.has(.all) ? hidden : []),
            otherwise: "There is no token. `token add` adds one.")
        guard !invocation.has(.all), !hidden.isEmpty else { return }
        invocation.console.note(
            "--all also shows \(pluralized(hidden.count, "token")) that arrived and that nobody added.")
    }

    static let tokenRemove = Command(
        "token remove", ["TOKEN"], summary: "Forget a token, by its symbol or contract", example: "LINK"
    ) {
        invocation in
        let store: Store = try invocation.store()
        let chainID: ChainID = try invocation.network(in: store).chainID
        let contract: Address = try TokenTable(store).removeToken(invocation.arguments[0], on: chainID)
        try invocation.console.result(["removed": contract], saying: "Removed the token \(contract).")
    }
}
