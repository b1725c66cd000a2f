import AddressBook
import Codecs
import Database
import Ethereum
import Failures
import Node

/// The user's networks, beside the built-in ones, and which of them is chosen.
package struct NetworkTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    private static let chosenSetting: String = "network"

    /// The user's own networks, then the built-in ones whose names they have not taken.
    package func networks() throws -> [Network] {
        let own: [Network] = try ownNetworks()
        return try own + Network.builtIn().filter { builtIn in !own.contains { NameRule.same($0.name, builtIn.name) } }
    }

    package func ownNetworks() throws -> [Network] {
        let sql: String = """
            SELECT name, chain_id, symbol, urls, explorer_api, proxy, declares_amsterdam, fee_cap
            FROM networks LEFT JOIN network_rules ON network = name ORDER BY networks.rowid
            """
        return try database.rows(sql) { row in
            Network(
                name: try row.next(), chainID: try row.next(), symbol: try row.next(),
                urls: try row.next { (list: JSON) in try [String](json: list).map { try ServerURL($0) } },
                explorerAPI: try row.next { (text: String?) in try text.map { try ServerURL($0) } },
                proxy: try row.next { (text: String?) in
                    try text.map { try ServerURL($0, schemes: ServerURL.proxySchemes) }
                },
                declaresAmsterdam: try row.next { (flag: Bool?) in flag ?? false }, declaredFeeCap: try row.next())
        }
    }

    /// The chosen network and the user's own, one for each chain. No other built-in node is ever dialled.
    package func networksInUse(preferring given: String? = nil) throws -> [Network] {
        let first: [Network] = try (given ?? chosenNetworkName()).map { [try network(named: $0)] } ?? []
        var chains: Set<ChainID> = []
        return try (first + ownNetworks()).filter { !$0.looksDead && chains.insert($0.chainID).inserted }
    }

    package func chosenNetworkName() throws -> String? { try store.setting(Self.chosenSetting) }

    /// The network of that name, or with no name the chosen one.
    package func network(named given: String?) throws -> Network {
        guard let name = try given ?? chosenNetworkName() else {
            throw Failure(
                .noNetwork, "no network is chosen",
                next: "Run \(watcher: "network add NAME", options: "rpc URL"), or \(watcher: "network use mainnet")")
        }
        guard let network = try networks().first(where: { NameRule.same($0.name, name) }) else {
            throw Failure(.notFound, "there is no network \(name.quoted)", next: "See \(watcher: "network list")")
        }
        return network
    }

    /// The network for a payment's chain. A built-in node is never dialled unless the user has named or chosen it.
    package func network(forChain chainID: ChainID, named given: String?) throws -> Network {
        let preferred: [Network] = try (given ?? chosenNetworkName()).map { [try network(named: $0)] } ?? []
        let candidates: [Network] = try preferred + (given == nil ? ownNetworks() : [])
        guard let network = candidates.first(where: { $0.chainID == chainID }) else {
            throw Failure(
                .wrongChain, "this is for chain id \(chainID), which the network in use does not have",
                next: "Name a network of that chain with \(option: "network"), or add one")
        }
        return network
    }

    /// The first network becomes the chosen one.
    package func add(_ network: Network, replacing: Bool) throws {
        try database.transaction {
            guard try replacing || !ownNetworks().contains(where: { NameRule.same($0.name, network.name) }) else {
                throw NameRule.taken(network.name, by: "network")
            }
            try database.run(
                """
                INSERT OR REPLACE INTO networks (name, chain_id, symbol, urls, explorer_api, proxy)
                VALUES (?, ?, ?, ?, ?, ?)
                """, network.name, network.chainID, network.symbol, network.urls.map(\.text).json,
                network.explorerAPI?.text, network.proxy?.text)
            try database.run(
                "INSERT OR REPLACE INTO network_rules (network, declares_amsterdam, fee_cap) VALUES (?, ?, ?)",
                network.name, network.declaresAmsterdam, network.declaredFeeCap)
            if try chosenNetworkName() == nil { try choose(network) }
        }
    }

    package func choose(_ network: Network) throws { try store.set(Self.chosenSetting, to: network.name) }

    /// Removing the chosen network leaves none chosen: falling back to a built-in node would reveal our addresses.
    package func removeNetwork(named name: String) throws {
        try database.transaction {
            let network: Network = try network(named: name)
            guard try database.run("DELETE FROM networks WHERE name = ?", network.name) > 0 else {
                throw Failure(.usage, "\(network.name) is built in", next: "Nothing dials it unless you choose it")
            }
            if try NameRule.same(chosenNetworkName() ?? "", name) { try store.set(Self.chosenSetting, to: nil) }
        }
    }
}
