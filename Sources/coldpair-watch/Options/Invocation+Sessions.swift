import Accounts
import Codecs
import Database
import Node
import Terminal
import Watcher

extension Option {
    static let network = Option("--network", "NAME", help: "Use this network once, in place of the chosen one")
    static let timeout = Option("--timeout", "SECONDS", help: "How long a node may take to answer (default: 20)")
}

extension Invocation {
    func store(evenOnFullDisk: Bool = false) throws -> Store {
        let store = try Store(home: home(), evenOnFullDisk: evenOnFullDisk)
        if let copy = store.copyBeforeUpgrade {
            console.note("Upgraded the database. Its state from before is kept, for `restore`, as \(copy).")
        }
        return store
    }

    func network(in store: Store) throws -> Network { try NetworkTable(store).network(named: value(.network)) }

    /// The network that is named or was chosen, or nil if there is none.
    func networkIfAny(in store: Store) throws -> Network? {
        try has(.network) || NetworkTable(store).chosenNetworkName() != nil ? network(in: store) : nil
    }

    func sessions(_ store: Store) throws -> Sessions {
        Sessions(
            store: store, networkName: value(.network), timeoutSeconds: try timeoutSeconds(),
            observer: Observer(warn: console.warn, progress: console.progress))
    }

    /// The session on the network in use.
    func session() throws -> ChainSession { try sessions(store()).current() }

    func timeoutSeconds() throws -> Int {
        try number(.timeout, in: UInt(1)...3600).map { Int($0) } ?? Route.defaultTimeoutSeconds
    }
}
