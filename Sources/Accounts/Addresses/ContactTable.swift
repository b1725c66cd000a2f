import AddressBook
import Codecs
import Database
import Ethereum
import Failures

/// The watcher's contacts.
package struct ContactTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    private static let select: String = "SELECT name, address, chain_ids FROM contacts"

    package func contacts(first count: Int = .max) throws -> [Contact] {
        try database.rows("\(Self.select) ORDER BY name LIMIT ?", count, read: Self.readContact)
    }

    /// Contacts are indexed by the ends of their addresses, so the search goes through their look-alikes.
    package func contacts(at addresses: [Address]) throws -> [Contact] {
        let wanted = Set(addresses)
        return try contacts(resembling: addresses).filter { wanted.contains($0.address) }
    }

    /// The contacts whose addresses are, or look like, one of these.
    package func contacts(resembling addresses: [Address]) throws -> [Contact] {
        try database.rows(
            "\(Self.select) WHERE \(LookalikeQuery.condition) ORDER BY +name",
            LookalikeQuery.value(for: addresses), read: Self.readContact)
    }

    /// Adding the same contact again changes nothing. On another chain, it is then a contact on both. Any
    /// other change needs `replacing`.
    @discardableResult
    package func add(_ contact: Contact, replacing: Bool) throws -> Contact {
        try database.transaction {
            try Namespace(store).check(contact.name, for: .contact)
            var stored: Contact = contact
            let old: Contact? = try findContact(named: contact.name)
            if !replacing, let old { stored = try old.extended(by: contact) }
            if stored != old {
                try FormerNameTable(store).keepNames(of: [stored, old].compactMap { $0?.address }.distinct)
            }
            try database.run(
                "INSERT OR REPLACE INTO contacts (name, address, chain_ids) VALUES (?, ?, ?)", contact.name,
                stored.address, stored.chainIDs.json)
            return stored
        }
    }

    package func removeContact(named name: String) throws {
        try database.transaction {
            guard let contact = try findContact(named: name) else {
                throw Failure(.notFound, "there is no contact \(name.quoted)", next: "See \(watcher: "contact list")")
            }
            try FormerNameTable(store).keepNames(of: [contact.address])
            try database.run("DELETE FROM contacts WHERE name = ?", name)
        }
    }

    func findContact(named name: String) throws -> Contact? {
        try database.rows("\(Self.select) WHERE name = ?", name, read: Self.readContact).first
    }

    private static func readContact(_ row: Row) throws -> Contact {
        Contact(name: try row.next(), address: try row.next(), chainIDs: try row.next([ChainID].init(json:)))
    }
}
