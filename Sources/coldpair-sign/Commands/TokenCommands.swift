import Codecs
import Ethereum
import Failures
import Platform
import Terminal
import Vault

extension Command {
    static let tokenAdd = Command(
        "token add", ["ADDRESS"], summary: "Trust a token's symbol and decimals",
        options: [.chainID, .symbol, .decimals, .force],
        example: "0x514910771AF9Ca656af840dff83E8264EcF986CA --chain-id 1 --symbol LINK --decimals 18"
    ) { invocation in
        let address = try Address(parsing: invocation.arguments[0])
        guard let chainID = try invocation.chainID(), let symbol = invocation.value(.symbol),
            let decimals: UInt8 = try invocation.number(.decimals, in: 0...UInt8.max)
        else {
            throw Failure(.usage, "the signer cannot look a token up", next: "Give --chain-id, --symbol and --decimals")
        }
        let denomination = Denomination(symbol: symbol, decimals: decimals)
        let token = Token(chainID: chainID, address: address, denomination: denomination)
        let manifest: Manifest = try invocation.changeTrust { try $0.adding(token, replacing: invocation.has(.force)) }
        try invocation.reportChange(["tokens": manifest.trust.tokens])
    }

    static let tokenImport = Command(
        "token import", ["LIST"], summary: "Trust the tokens of a token list", options: [.chainID, .force],
        example: "tokenlist.json --chain-id 1"
    ) { invocation in
        let chainID: ChainID? = try invocation.chainID()
        let list: TokenList = try Files.readJSON(invocation.arguments[0], TokenList.init(json:))
        for reason in list.skipped { invocation.console.warn("passed over \(reason).") }
        let tokens: [Token] = list.tokens.filter { chainID == nil || $0.chainID == chainID }
        let manifest: Manifest = try invocation.changeTrust {
            try $0.importing(tokens, replacing: invocation.has(.force))
        }
        try invocation.reportChange(["tokens": manifest.trust.tokens])
    }

    static let tokenList = Command(
        "token list", summary: "List the tokens that were added", options: [.chainID, .builtIn]
    ) { invocation in
        let chainID: ChainID? = try invocation.chainID()
        let added: [Token] = try invocation.snapshotToShow()?.manifest.trust.tokens ?? []
        let tokens: [Token] = (added + (invocation.has(.builtIn) ? Token.builtIn : [])).filter {
            chainID == nil || $0.chainID == chainID
        }
        try invocation.console.result(
            ["tokens": tokens],
            tokens.isEmpty
                ? ["No tokens were added. --all lists the built-in ones."] : tokens.table(in: invocation.console.layout)
        )
    }

    static let tokenRemove = Command(
        "token remove", ["TOKEN"], summary: "Stop trusting a token, named by its symbol or address",
        options: [.chainID],
        example: "LINK"
    ) { invocation in
        let manifest: Manifest = try invocation.changeTrust {
            try $0.removingToken(invocation.arguments[0], chainID: invocation.chainID())
        }
        try invocation.reportChange(["tokens": manifest.trust.tokens])
    }
}

extension Option {
    static let chainID = Option("--chain-id", "N", help: "The chain, by its id")
    fileprivate static let symbol = Option("--symbol", "S", help: "The token's symbol")
    fileprivate static let decimals = Option("--decimals", "D", help: "The token's decimals")
    fileprivate static let builtIn = Option("--all", help: "List the built-in tokens too")
}

extension Invocation {
    func chainID() throws -> ChainID? { try number(.chainID, in: 1...UInt64.max).map { ChainID($0) } }
}

extension [Token] {
    func table(in layout: Layout) -> [Line] {
        layout.table(
            ["Chain", "Symbol", "Decimals", "Contract"],
            map { ["\($0.chainID)", $0.denomination.symbol, "\($0.denomination.decimals)", "\($0.address)"] })
    }
}
