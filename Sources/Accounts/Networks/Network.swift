import AddressBook
import Ethereum
import Failures
import Node

/// A chain, and the way to its nodes.
package struct Network: Sendable {
    package let name: String
    package let chainID: ChainID
    package let symbol: String
    /// A built-in chain that looks dead has no URL.
    package let urls: [ServerURL]
    package let explorerAPI: ServerURL?
    package let proxy: ServerURL?
    /// The user has said that the network has the Amsterdam fork or is due to get it.
    package var declaresAmsterdam: Bool = false
    /// The highest fee that its nodes take, where the user has named one.
    package var declaredFeeCap: UInt256?

    package var coin: Denomination { Denomination(symbol: symbol, decimals: 18) }
    package var looksDead: Bool { urls.isEmpty }

    /// The lowest tip to offer. Polygon's nodes have suggested less than they accept.
    package var leastTip: UInt256 { chainID == 137 ? 30_000_000_000 : 0 }

    /// Arbitrum folds the price of L1 data into gas units, so there even a plain payment's gas drifts.
    package var hasDriftingGas: Bool { chainID == 42161 }

    /// The highest worst-case fee that its nodes take. geth and its forks default to one coin, and Avalanche to 100.
    package var feeCap: UInt256 {
        declaredFeeCap ?? UInt256(high: 0, low: (chainID == 43114 ? 100 : 1) * 1_000_000_000_000_000_000)
    }

    /// How deep a block must lie to count as final, where the node finalises none.
    package var finalityDepth: UInt64 {
        switch chainID {
        // Ethereum Classic has had thousands of blocks replaced by attackers, and Callisto has less hash power still.
        case 61, 820: 10_000
        // A rollup's block stands once Ethereum has finalised it. These are half an hour of blocks.
        case 42161: 7200
        case 10, 8453: 900
        // The blocks of Polygon and BSC come so fast that 64 would be two minutes at most.
        case 137, 56: 1000
        default: 64
        }
    }

    /// The last block that will not be replaced. It is nil on a chain that is too young, and while the node fails to
    /// say.
    package func finalBlock(by finality: Finality, head: UInt64) -> UInt64? {
        switch finality {
        case .finalized(let block): block
        case .unsupported: head >= finalityDepth ? head - finalityDepth : nil
        case .unknown: nil
        }
    }

    /// `idleGas` is the node's estimate for sending nothing to oneself, which only Amsterdam prices under 21,000.
    package func amsterdamStatus(idleGas: UInt64?) -> AmsterdamStatus {
        if let idleGas, (Fork.amsterdam.base..<Fork.plainGas).contains(idleGas) { return .active }
        return declaresAmsterdam || Fork.amsterdamChainIDs.contains(chainID) ? .due : .notExpected
    }

    /// Refuses a block to start reading from that lies beyond the next one.
    package func checkStart(_ block: UInt64, head: BlockRef) throws {
        guard block <= head.number + 1 else {
            throw Failure(.usage, "\(name) has no block \(block) yet", next: "Its latest is \(head.number)")
        }
    }

    package var deadFailure: Failure {
        Failure(
            .noNetwork, "\(Chain(id: chainID).title) looks dead, and no public node of it is built in",
            next: "If you have a node, give it with \(watcher: "network add \(name)", options: "rpc URL")")
    }
}

extension Network {
    package static func builtIn() throws -> [Network] {
        try Chain.builtIn.map { chain in
            Network(
                name: chain.name, chainID: chain.id, symbol: chain.coin.symbol,
                urls: try publicNodes[chain.name, default: []].map { try ServerURL($0) }, explorerAPI: nil, proxy: nil)
        }
    }

    /// A node and a spare from another operator. They are not stored, so a correction here reaches every home.
    /// POA, Callisto and GoChain have none: a dead project's domain can pass to anyone.
    private static let publicNodes: [String: [String]] = [
        "mainnet": ["https://ethereum-rpc.publicnode.com", "https://gateway.tenderly.co/public/mainnet"],
        "classic": ["https://etc.etcdesktop.com", "https://0xrpc.io/etc"],
        "sepolia": ["https://ethereum-sepolia-rpc.publicnode.com", "https://gateway.tenderly.co/public/sepolia"],
        "hoodi": ["https://rpc.hoodi.ethpandaops.io", "https://ethereum-hoodi-rpc.publicnode.com"],
        "optimism": ["https://mainnet.optimism.io", "https://optimism-rpc.publicnode.com"],
        "base": ["https://mainnet.base.org", "https://base-rpc.publicnode.com"],
        "arbitrum": ["https://arb1.arbitrum.io/rpc", "https://arbitrum-one-rpc.publicnode.com"],
        "polygon": ["https://polygon-bor-rpc.publicnode.com", "https://polygon.drpc.org"],
        "gnosis": ["https://rpc.gnosischain.com", "https://gnosis-rpc.publicnode.com"],
        "bsc": ["https://bsc-dataseed.bnbchain.org", "https://bsc-rpc.publicnode.com"],
        "avalanche": ["https://api.avax.network/ext/bc/C/rpc", "https://avalanche-c-chain-rpc.publicnode.com"],
    ]

    /// Learns the chain from the nodes, which must agree with each other and with a built-in name.
    package static func discover(
        name: String, urls: [ServerURL], symbol: String?, explorerAPI: ServerURL?, proxy: ServerURL?,
        timeoutSeconds: Int
    ) throws -> Network {
        try NameRule.check(name, of: "network")
        var chainID: ChainID? = Chain.builtIn.first { $0.name == name.lowercased() }?.id
        for url in urls {
            let stated: ChainID = try Node.chainID(at: url, by: Route(proxy: proxy, timeoutSeconds: timeoutSeconds))
            if let chainID, stated != chainID { throw Failure.wrongChain(of: url, stated: stated, expected: chainID) }
            chainID = stated
        }
        guard let chainID, !urls.isEmpty else {
            throw Failure(.usage, "--rpc is missing", next: "Add \(option: "rpc URL")")
        }
        let chain = Chain(id: chainID)
        return Network(
            name: name, chainID: chainID, symbol: symbol ?? (chain.isBuiltIn ? chain.coin.symbol : "ETH"), urls: urls,
            explorerAPI: explorerAPI, proxy: proxy)
    }
}

/// Where a network stands with the Amsterdam fork.
package enum AmsterdamStatus: String, Sendable {
    case notExpected = "not-expected"
    /// Today's estimates are at the old prices, and a draft may be mined at the new ones.
    case due
    case active
}
