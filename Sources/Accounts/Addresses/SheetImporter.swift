import AddressBook
import Codecs
import Database
import Envelope
import Ethereum

/// Imports a file of contacts or wallets. A file is stored whole or not at all, and a second import changes nothing.
package struct SheetImporter: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func importContacts(_ file: Bytes, replacing: Bool) throws -> AddressSheet {
        try database.transaction {
            try AddressSheet(file) {
                try ContactTable(store).add(Contact(name: $0.name, address: $0.address), replacing: replacing)
            }
        }
    }

    package func importWallets(_ file: Bytes, replacing: Bool) throws -> AddressSheet {
        try database.transaction {
            try AddressSheet(file) { entry in
                let watched = try WalletTable(store).findWallet(named: entry.name)?.accounts[0].address
                guard watched != entry.address else { return }
                let pairing = Pairing(watching: entry.address)
                try WalletTable(store).addWallet(named: entry.name, pairing: pairing, count: 1, replacing: replacing)
            }
        }
    }
}
