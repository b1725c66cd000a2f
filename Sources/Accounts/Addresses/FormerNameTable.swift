import AddressBook
import Codecs
import Database
import Ethereum
import Platform

/// What an address was called up to some time, when its contact or its wallet was changed or removed.
package struct FormerName: Sendable {
    package let contact: Contact
    /// Whether the address was one of our own.
    package let isOwn: Bool
    package let until: UInt64
}

/// Keeps the names under which past entries were shown, so that a closed period reads the same later.
package struct FormerNameTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The names are in the order in which they ended.
    package func all() throws -> [FormerName] {
        try database.rows("SELECT name, address, chain_ids, is_own, until FROM former_names ORDER BY rowid") { row in
            FormerName(
                contact: Contact(
                    name: try row.next(), address: try row.next(), chainIDs: try row.next([ChainID].init(json:))),
                isOwn: try row.next(), until: try row.next())
        }
    }

    /// Call this before the names of these addresses change.
    func keepNames(of addresses: [Address]) throws {
        let own: [Account] = try addresses.flatMap(AccountTable(store).accounts(at:))
        let names: [(Contact, isOwn: Bool)] =
            try own.map { (Contact(name: $0.label, address: $0.address), true) }
            + ContactTable(store).contacts(at: addresses).map { ($0, false) }
        guard !names.isEmpty else { return }
        // This machine's clock can be behind the chain's, and all that was read so far is the past.
        let until: UInt64 = max(Clock.now, try database.value("SELECT max(time) FROM blocks") ?? 0)
        for (contact, isOwn) in names {
            try database.run(
                "INSERT INTO former_names (name, address, chain_ids, is_own, until) VALUES (?, ?, ?, ?, ?)",
                contact.name, contact.address, contact.chainIDs.json, isOwn, until)
        }
    }
}
