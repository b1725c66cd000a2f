import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Platform
import Terminal

extension Option {
    fileprivate static let add = Option("--add", help: "Also add all the list's tokens of the network in use")
}

extension Command {
    static let tokenImport = Command(
        "token import", ["LIST"], summary: "Keep a standard token list, to search it and add from it", options: [.add],
        example: "tokens.json"
    ) { invocation in
        let file: JSON = try Files.readJSON(invocation.arguments[0])
        let store: Store = try invocation.store()
        let chainID: ChainID? = invocation.has(.add) ? try invocation.network(in: store).chainID : nil
        let list: TokenList = try withContext(invocation.arguments[0].escaped) {
            try TokenCatalogue(store).importTokens(file, adding: chainID)
        }
        if let first = list.skipped.first {
            invocation.console.warn("Skipped \(pluralized(list.skipped.count, "entry", "entries")), such as \(first).")
        }
        let added: Int = list.tokens.count { $0.chainID == chainID }
        let next: String = chainID == nil ? "`token search` finds one, and `token add` adds it." : "Added \(added)."
        try invocation.console.result(
            ["imported": list.tokens.count, "added": added, "skipped": list.skipped],
            saying: "Imported \(pluralized(list.tokens.count, "token")). \(next)")
    }

    static let tokenSearch = Command(
        "token search", ["TEXT"], summary: "Find tokens of the network in use by symbol, name or contract",
        example: "usd"
    ) { invocation in
        let store: Store = try invocation.store()
        try invocation.show(
            TokenCatalogue(store).searchTokens(for: invocation.arguments[0], on: invocation.network(in: store)),
            otherwise: "No token matches. `token import` reads a token list.")
    }
}

extension Invocation {
    func show(_ tokens: [KnownToken], otherwise: String) throws {
        let rows: [[String]] = tokens.map { known in
            [
                known.token.denomination.symbol, "\(known.token.denomination.decimals)",
                known.token.address.description,
                known.standing.rawValue + (known.borrowsSymbol ? ", BORROWS A KNOWN SYMBOL" : ""), known.name,
            ]
        }
        let objects: [JSON] = tokens.map {
            $0.token.json.merging([
                "name": $0.name, "standing": $0.standing.rawValue, "flags": $0.borrowsSymbol ? ["borrowed-symbol"] : [],
            ])
        }
        try console.result(
            ["tokens": objects],
            rows.isEmpty
                ? [Line(otherwise)]
                : console.layout.table(["Symbol", "Decimals", "Contract", "Standing", "Name"], rows))
    }
}
