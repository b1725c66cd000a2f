import AddressBook
import Codecs
import Database
import Envelope
import Ethereum

/// Imports a file of contacts or wallets. A file is stored whole or not at all, and a second import changes nothing.
package struct SheetImporter: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// With `dropsOthers`, the contacts that the file lacks are removed, and returned.
    package func importContacts(_ source: SheetSource, replacing: Bool, dropsOthers: Bool) throws -> (
        sheet: AddressSheet, removed: [Contact]
    ) {
        try database.transaction {
            let table = ContactTable(store)
            let sheet = try AddressSheet(source) { try table.add($0, replacing: replacing) }
            let removed: [Contact] = dropsOthers ? try table.contacts().missing(from: sheet.entries) : []
            for contact in removed { try table.removeContact(named: contact.name) }
            return (sheet, removed)
        }
    }

    package func importWallets(_ source: SheetSource, replacing: Bool) throws -> AddressSheet {
        try database.transaction {
            try AddressSheet(source) { entry in
                let watched = try WalletTable(store).findWallet(named: entry.name)?.accounts[0].address
                guard watched != entry.address else { return }
                let pairing = Pairing(watching: entry.address)
                try WalletTable(store).addWallet(named: entry.name, pairing: pairing, count: 1, replacing: replacing)
            }
        }
    }
}
