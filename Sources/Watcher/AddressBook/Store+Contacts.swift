import Codecs
import Ethereum
import Failures
import Review

extension Store {
    package func contacts(first count: Int = .max) throws -> [Contact] {
        try database.rows("SELECT name, address FROM contacts ORDER BY name LIMIT ?", count, read: Self.readContact)
    }

    package func contacts(at addresses: [Address]) throws -> [Contact] {
        try database.rows(
            "SELECT name, address FROM contacts WHERE address IN (SELECT value FROM json_each(?)) ORDER BY +name",
            addresses.map(\.bytes.prefixedHex).json, read: Self.readContact)
    }

    /// The same contact again changes nothing. Another address under its name needs `replacing`.
    package func add(_ contact: Contact, replacing: Bool) throws {
        try Name.check(contact.name, of: "contact")
        try database.transaction {
            guard try findWallet(named: contact.name) == nil else {
                throw Failure(.exists, "a wallet is named \(contact.name.quoted)", next: "Choose another name")
            }
            guard try replacing || findContact(named: contact.name)?.address ?? contact.address == contact.address
            else {
                throw Name.taken(contact.name, by: "contact")
            }
            try database.run("INSERT OR REPLACE INTO contacts VALUES (?, ?)", contact.name, contact.address)
        }
    }

    package func removeContact(named name: String) throws {
        guard try database.run("DELETE FROM contacts WHERE name = ?", name) > 0 else {
            throw Failure(.notFound, "there is no contact \(name.quoted)", next: "See `coldpair-watch contact list`")
        }
    }

    /// The address that an address, a contact's name or a wallet's stands for.
    package func address(of who: String) throws -> Address {
        if Address.isMeant(by: who) { return try Address(parsing: who) }
        let matches: [Address] = try [findContact(named: who)?.address, findAccount(named: who)?.address].compactMap {
            $0
        }
        guard let address = try matches.first ?? contact(withAccentsOf: who)?.address else {
            guard !who.uppercased().contains("E+") || Double(who.replacing(",", with: ".")) == nil else {
                throw Failure(
                    .badAddress, "a spreadsheet has turned an address into the number \(who.quoted)",
                    next: "Format the column as text, and put the address in again")
            }
            throw Failure(
                .notFound, "\(who.quoted) is not an address, a contact or a wallet",
                next: "Give the address, or add it with `coldpair-watch contact add`")
        }
        guard matches.allSatisfy({ $0 == address }) else {
            throw Failure(
                .ambiguous, "\(who.quoted) names both a contact and a wallet's address", next: "Give the address")
        }
        return address
    }

    func findContact(named name: String) throws -> Contact? {
        try database.rows("SELECT name, address FROM contacts WHERE name = ?", name, read: Self.readContact).first
    }

    /// Some systems save "ë" as a letter and a mark. SQLite takes that for another name, and `==` does not.
    private func contact(withAccentsOf name: String) throws -> Contact? {
        let equals: [Contact] = try name.allSatisfy(\.isASCII) ? [] : contacts().filter { $0.name == name }
        return equals.count == 1 ? equals[0] : nil
    }

    private static func readContact(_ row: Row) throws -> Contact {
        Contact(name: try row.next(), address: try row.next())
    }
}
