import Ethereum
import Failures
import Node

/// A chain, and the way to its nodes.
package struct Network: Sendable {
    package let name: String
    package let chainID: UInt64
    package let symbol: String
    /// None for a built-in chain that looks dead.
    package let urls: [ServerURL]
    package let explorerAPI: ServerURL?
    package let proxy: ServerURL?

    package var coin: Denomination { Denomination(symbol: symbol, decimals: 18) }
    package var looksDead: Bool { urls.isEmpty }

    /// Polygon's nodes have suggested less than they accept.
    var leastTip: UInt256 { chainID == 137 ? 30_000_000_000 : 0 }

    /// Arbitrum folds the price of L1 data into gas units, so there even a plain payment's gas drifts.
    var hasDriftingGas: Bool { chainID == 42161 }

    /// How deep a block must lie to count as final, where the node finalises none. Ethereum Classic has had
    /// thousands of blocks replaced by attackers, and Callisto has less hash power still.
    var finalityDepth: UInt64 { chainID == 61 || chainID == 820 ? 10_000 : 64 }

    package var deadFailure: Failure {
        Failure(
            .noNetwork, "\(Chain(id: chainID).title) looks dead, and no public node of it is built in",
            next: "If you have a node, give it with `coldpair-watch network add \(name) --rpc URL`")
    }
}

extension Network {
    package static func builtIn() throws -> [Network] {
        try Chain.builtIn.map { chain in
            Network(
                name: chain.name, chainID: chain.id, symbol: chain.coin.symbol,
                urls: try publicNodes[chain.name].map { [try ServerURL($0)] } ?? [], explorerAPI: nil, proxy: nil)
        }
    }

    /// From ethereum-lists/chains. POA, Callisto and GoChain have none: a dead project's domain can pass to anyone.
    private static let publicNodes: [String: String] = [
        "mainnet": "https://ethereum-rpc.publicnode.com",
        "classic": "https://etc.rivet.link",
        "sepolia": "https://ethereum-sepolia-rpc.publicnode.com",
        "hoodi": "https://rpc.hoodi.ethpandaops.io",
        "optimism": "https://mainnet.optimism.io",
        "base": "https://mainnet.base.org",
        "arbitrum": "https://arb1.arbitrum.io/rpc",
        "polygon": "https://polygon-bor-rpc.publicnode.com",
        "gnosis": "https://rpc.gnosischain.com",
        "bsc": "https://bsc-dataseed1.binance.org",
        "avalanche": "https://api.avax.network/ext/bc/C/rpc",
    ]

    /// Learns the chain from the nodes, which must agree with each other and with a built-in name.
    package static func discover(
        name: String, urls: [ServerURL], symbol: String?, explorerAPI: ServerURL?, proxy: ServerURL?,
        timeoutSeconds: Int
    ) throws -> Network {
        try Name.check(name, of: "network")
        var chainID: UInt64? = Chain.builtIn.first { $0.name == name.lowercased() }?.id
        for url in urls {
            let stated: UInt64 = try Node.chainID(at: url, by: Route(proxy: proxy, timeoutSeconds: timeoutSeconds))
            if let chainID, stated != chainID { throw Failure.wrongChain(of: url, stated: stated, expected: chainID) }
            chainID = stated
        }
        guard let chainID, !urls.isEmpty else { throw Failure(.usage, "--rpc is missing", next: "Add --rpc URL") }
        let chain = Chain(id: chainID)
        return Network(
            name: name, chainID: chainID, symbol: symbol ?? (chain.isBuiltIn ? chain.coin.symbol : "ETH"), urls: urls,
            explorerAPI: explorerAPI, proxy: proxy)
    }
}
