import Accounts
import AddressBook
import Codecs
import Database
import Ethereum
import Failures
import Review
import Screens
import Terminal

extension Command {
    static let contactAdd = Command(
        "contact add", ["NAME", "ADDRESS"],
        summary: "Name an address that you pay, or the one that an ENS name has now",
        options: [.contactChain, .force], example: "landlord 0x70997970C51812dc3A010C7d01b50e0d17dc79C8"
    ) { invocation in
        let contact: Contact = try ContactTable(invocation.store()).add(
            invocation.contact(), replacing: invocation.has(.force))
        try invocation.console.result(["contacts": [contact]], saying: "\(contact.name) is \(contact.place).")
    }

    static let contactImport = Command(
        "contact import", ["CSV"],
        summary: "Add the contacts of a table with name,address, or of Safe's or MetaMask's export",
        options: [.sheet, .replaceContacts, .force], example: "staff.csv"
    ) { invocation in
        let importer = SheetImporter(try invocation.store())
        var removed: [Contact] = []
        let sheet: AddressSheet = try invocation.sheet { source in
            let result = try importer.importContacts(
                source, replacing: invocation.has(.force), dropsOthers: invocation.has(.replaceContacts))
            removed = result.removed
            return result.sheet
        }
        for contact in removed { invocation.console.note("Removed the contact \(contact.name) at \(contact.place).") }
        try invocation.console.result(
            ["contacts": sheet.entries, "removed": removed],
            saying: "Imported \(pluralized(sheet.entries.count, "contact")).")
    }

    static let contactList = Command("contact list", summary: "List the contacts") { invocation in
        let contacts: [Contact] = try ContactTable(invocation.store()).contacts()
        let table: [Line] = invocation.console.layout.table(
            ["Contact", "Address"], contacts.map { [$0.name, $0.place] })
        try invocation.console.result(
            ["contacts": contacts], contacts.isEmpty ? ["There is no contact. `contact add` adds one."] : table)
    }

    static let contactExport = Command(
        "contact export", summary: "Write the contacts as CSV, which the signer imports too",
        options: [.csvOut, .force],
        example: "--out contacts.csv"
    ) { invocation in
        let contacts: [Contact] = try ContactTable(invocation.store()).contacts()
        try invocation.export(contacts.csvRows, json: ["contacts": contacts])
    }

    static let contactRemove = Command("contact remove", ["NAME"], summary: "Forget a contact", example: "landlord") {
        invocation in
        let name: String = invocation.arguments[0]
        try ContactTable(invocation.store()).removeContact(named: name)
        try invocation.console.result(["removed": name], saying: "Removed the contact \(name).")
    }
}

extension Invocation {
    /// An ENS name has an address for each chain, so it gives a contact of the network in use alone.
    fileprivate func contact() throws -> Contact {
        let (name, address): (String, String) = (arguments[0], arguments[1])
        guard ENSName.looksLike(address) else {
            return try Contact(name: name, parsing: address, chainIDs: contactChains())
        }
        guard !has(.contactChain) else {
            throw Failure(
                .usage, "an ENS name is looked up for the network in use",
                next: "Use \(option: "network") in place of \(option: "chain-id")")
        }
        let session: ChainSession = try session()
        return Contact(
            name: name, address: try RecipientResolver(session).recipient(address).address,
            chainIDs: [session.network.chainID])
    }
}

extension [Contact] {
    /// A contact of several chains has a row for each, as in Safe's address book.
    fileprivate var csvRows: [[String]] {
        guard contains(where: { !$0.chainIDs.isEmpty }) else {
            return [["name", "address"]] + map { [$0.name, "\($0.address)"] }
        }
        let rows: [[String]] = flatMap { contact in
            let chains: [String] = contact.chainIDs.isEmpty ? [""] : contact.chainIDs.map(\.description)
            return chains.map { [contact.name, "\(contact.address)", $0] }
        }
        return [["name", "address", "chainId"]] + rows
    }
}
