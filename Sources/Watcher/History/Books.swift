/// One chain's history in the store.
package struct Books {
    let store: Store
    package let network: Network

    package init(_ store: Store, on network: Network) {
        self.store = store
        self.network = network
    }

    var database: Database { store.database }
    var chainID: UInt64 { network.chainID }
}

extension Watcher {
    package var books: Books { Books(store, on: network) }
}
