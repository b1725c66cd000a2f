import Codecs
import Ethereum
import Failures
import Terminal
import Watcher

extension Option {
    fileprivate static let tokenSymbol = Option("--symbol", "S", help: "Call it this, whatever the contract says")
    fileprivate static let decimals = Option("--decimals", "D", help: "For a contract that does not state them")
}

extension Command {
    static let tokenAdd = Command(
        "token add", ["ADDRESS"], summary: "Add an ERC-20 token of the network in use",
        options: [.tokenSymbol, .decimals],
        example: "0x514910771AF9Ca656af840dff83E8264EcF986CA"
    ) { invocation in
        let contract = try Address(parsing: invocation.arguments[0])
        let watcher: Watcher = try invocation.watcher()
        let token: Token = try watcher.token(
            at: contract, symbol: invocation.value(.tokenSymbol),
            decimals: invocation.number(.decimals, in: 0...UInt8.max))
        try watcher.store.add(token)
        let (symbol, decimals) = (token.denomination.symbol, token.denomination.decimals)
        for other in try watcher.store.currencies(on: watcher.network).all(withSymbol: symbol)
        where other.token != contract {
            invocation.console.warn(
                "\(other.token?.description ?? "The coin") is also called \(symbol). One of them may be a fake.")
        }
        try invocation.console.result(
            ["tokens": [token]], saying: "Added \(symbol), with \(counted(decimals, "decimal")), at \(contract).")
    }

    static let tokenList = Command("token list", summary: "List the tokens of the network in use") { invocation in
        let store: Store = try invocation.store()
        let tokens: [Token] = try store.tokens(on: invocation.network(in: store).chainID)
        let rows: [[String]] = tokens.map {
            [$0.denomination.symbol, "\($0.denomination.decimals)", $0.address.description]
        }
        try invocation.console.result(
            ["tokens": tokens],
            rows.isEmpty
                ? ["There is no token. `token add` adds one."]
                : invocation.console.layout.table(["Symbol", "Decimals", "Contract"], rows))
    }

    static let tokenRemove = Command(
        "token remove", ["TOKEN"], summary: "Forget a token, by its symbol or contract", example: "LINK"
    ) {
        invocation in
        let store: Store = try invocation.store()
        let chainID: UInt64 = try invocation.network(in: store).chainID
        let contract: Address = try store.removeToken(invocation.arguments[0], on: chainID)
        try invocation.console.result(["removed": contract], saying: "Removed the token \(contract).")
    }
}
