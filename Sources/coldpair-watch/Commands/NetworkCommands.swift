import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Node
import Platform
import Reports
import Terminal
import Watcher

extension Option {
    static let rpc = Option(
        "--rpc", "URL", repeats: true, help: "A node, or @FILE that holds its URL; further ones are spares")
    fileprivate static let coinSymbol = Option(
        "--symbol", "S", help: "The coin's symbol (default: the built-in one, else ETH)")
    fileprivate static let explorerAPI = Option(
        "--explorer-api", "URL", help: "An Etherscan- or Blockscout-style API, or @FILE")
    fileprivate static let proxy = Option(
        "--proxy", "URL", help: "Dial only through this proxy, such as socks5h://127.0.0.1:9050")
    fileprivate static let amsterdam = Option(
        "--amsterdam", help: "The network is due to get the Amsterdam fork, so drafts leave room for its prices")
    fileprivate static let feeCap = Option(
        "--fee-cap", "X", help: "The highest fee that its nodes take for a transaction, in coins (default: 1)")
}

extension Command {
    static let networkAdd = Command(
        "network add", ["NAME"], summary: "Add a network, and learn its chain id from its node",
        options: [.rpc, .coinSymbol, .explorerAPI, .proxy, .amsterdam, .feeCap, .force],
        example: "mainnet --rpc http://127.0.0.1:8545"
    ) { invocation in
        var network: Network = try Network.discover(
            name: invocation.arguments[0],
            urls: invocation.values(.rpc).map { text in
                try withContext("--rpc") { try ServerURL(Files.textOrFile(text)) }
            },
            symbol: invocation.value(.coinSymbol),
            explorerAPI: invocation.value(.explorerAPI) { try ServerURL(Files.textOrFile($0)) },
            proxy: invocation.value(.proxy) { try ServerURL(Files.textOrFile($0), schemes: ServerURL.proxySchemes) },
            timeoutSeconds: invocation.timeoutSeconds())
        network.declaresAmsterdam = invocation.has(.amsterdam)
        network.declaredFeeCap = try invocation.value(.feeCap, network.coin.parse)
        let store: Store = try invocation.store()
        let isNewChain: Bool = try !NetworkTable(store).networksInUse().contains { $0.chainID == network.chainID }
        try NetworkTable(store).add(network, replacing: invocation.has(.force))
        let isChosen: Bool = try NetworkTable(store).network(named: nil).name == network.name
        if isNewChain {
            try WatchSetup(invocation.sessions(store)).startWatch(
                on: network, ofAddedSince: 0, isInUse: isChosen, scanning: nil)
        }
        let use: String = isChosen ? "It is the network in use." : "`network use \(network.name)` chooses it."
        try invocation.console.result(
            network.json(isChosen: isChosen), saying: "Added \(network.name), chain id \(network.chainID). \(use)")
    }

    static let networkUse = Command(
        "network use", ["NAME"], summary: "Choose the network that commands use", example: "mainnet"
    ) {
        invocation in
        let store: Store = try invocation.store()
        let network: Network = try NetworkTable(store).network(named: invocation.arguments[0])
        try NetworkTable(store).choose(network)
        if network.looksDead { invocation.console.warn(network.deadFailure.message) }
        let nodes: String = network.urls.map(\.description).joined(separator: " and ")
        let way: String = network.looksDead ? "" : " \(nodes) will learn which addresses you watch."
        try invocation.console.result(
            network.json(isChosen: true), saying: "Using \(network.name), chain id \(network.chainID).\(way)")
    }

    static let networkList = Command("network list", summary: "List your networks and the built-in ones") {
        invocation in
        let store: Store = try invocation.store()
        let chosen: String? = try NetworkTable(store).chosenNetworkName()
        let networks: [Network] = try NetworkTable(store).networks()
        let rows: [[String]] = networks.map { network in
            let nodes: String =
                network.looksDead
                ? "looks dead: needs your own URL" : network.urls.map(\.description).joined(separator: " ")
            return [network.name == chosen ? "*" : "", network.name, "\(network.chainID)", network.symbol, nodes]
        }
        try invocation.console.result(
            ["networks": networks.map { $0.json(isChosen: $0.name == chosen) }],
            invocation.console.layout.table(["", "Name", "Chain", "Coin", "Nodes"], rows))
    }

    static let networkCheck = Command(
        "network check", summary: "Find out what each of the network's nodes serves, and what follows from it"
    ) { invocation in
        let network: Network = try invocation.network(in: invocation.store())
        let checks: [NodeCheck] = try network.checkNodes(timeoutSeconds: invocation.timeoutSeconds())
        let report = NodeCheckReport(network: network, checks: checks)
        try invocation.console.result(report.json, report.lines(in: invocation.console.layout))
    }

    static let networkRemove = Command(
        "network remove", ["NAME"], summary: "Forget a network; its payments stay", example: "local"
    ) {
        invocation in
        let name: String = invocation.arguments[0]
        try NetworkTable(invocation.store()).removeNetwork(named: name)
        try invocation.console.result(["removed": name], saying: "Removed the network \(name).")
    }
}

extension Network {
    /// A URL shows only its host, since the rest may be an API key.
    fileprivate func json(isChosen: Bool) -> JSON {
        [
            "name": name, "chainId": chainID, "symbol": symbol, "rpc": urls.map(\.description),
            "explorerApi": explorerAPI?.description, "proxy": proxy?.description, "chosen": isChosen,
            "looksDead": looksDead, "feeCap": coin.number(feeCap),
            "expectsAmsterdam": amsterdamStatus(idleGas: nil) == .due,
        ]
    }
}
