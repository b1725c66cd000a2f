import Accounts
import Database
import Ethereum
import Payments

/// One chain's history in the store.
package struct Books {
    package let store: Store
    package let network: Network

    package init(_ store: Store, on network: Network) {
        self.store = store
        self.network = network
    }

    package init(_ session: ChainSession) { self.init(session.store, on: session.network) }

    package var nonceUses: NonceUseTable { NonceUseTable(store, on: chainID) }
    package var database: Database { store.database }
    package var chainID: ChainID { network.chainID }
}

/// A type that does one job on one chain's books, such as holding the SQL of one table.
protocol BooksClient {
    var books: Books { get }
}

extension BooksClient {
    var store: Store { books.store }
    var database: Database { books.database }
    var network: Network { books.network }
    var chainID: ChainID { books.chainID }
}

extension SessionClient {
    package var books: Books { Books(session) }
}
