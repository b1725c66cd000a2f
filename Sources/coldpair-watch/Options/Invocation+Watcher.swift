import Codecs
import Failures
import Node
import Platform
import Terminal
import Watcher

extension Option {
    static let network = Option("--network", "NAME", help: "Use this network once, in place of the chosen one")
    static let timeout = Option("--timeout", "SECONDS", help: "How long a node may take to answer (default: 20)")
}

extension Invocation {
    func store() throws -> Store { try Store(home: home()) }

    func network(in store: Store) throws -> Network { try store.network(named: value(.network)) }

    /// Nil where none is named and none has been chosen.
    func networkIfAny(in store: Store) throws -> Network? {
        try has(.network) || store.chosenNetworkName() != nil ? network(in: store) : nil
    }

    func watcher() throws -> Watcher {
        let store: Store = try store()
        return try watcher(store, on: network(in: store))
    }

    /// For payments that were drafted earlier, which know their own chain.
    func watcher(_ store: Store, forChain chainID: UInt64) throws -> Watcher {
        try watcher(store, on: store.network(forChain: chainID, named: value(.network)))
    }

    func watcher(_ store: Store, on network: Network) throws -> Watcher {
        try Watcher(
            store: store, network: network, timeoutSeconds: timeoutSeconds(),
            observer: Observer(warn: console.warn, progress: console.progress))
    }

    func timeoutSeconds() throws -> Int {
        try number(.timeout, in: UInt(1)...3600).map { Int($0) } ?? Route.usualTimeoutSeconds
    }

    /// Runs `work` on each chain's share of the payments.
    func onEachChain<Result>(of payments: [Payment], in store: Store, _ work: (Watcher, [Payment]) throws -> Result)
        throws -> [Result]
    {
        try payments.map(\.chainID).distinct.map { chainID in
            try work(watcher(store, forChain: chainID), payments.filter { $0.chainID == chainID })
        }
    }
}
