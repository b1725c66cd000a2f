import Accounts
import AddressBook
import Codecs
import Database
import Ethereum
import Failures
import Review
import Terminal

extension Command {
    static let contactAdd = Command(
        "contact add", ["NAME", "ADDRESS"], summary: "Name an address that you pay", options: [.force],
        example: "landlord 0x70997970C51812dc3A010C7d01b50e0d17dc79C8"
    ) { invocation in
        let contact = Contact(name: invocation.arguments[0], address: try Address(parsing: invocation.arguments[1]))
        try ContactTable(invocation.store()).add(contact, replacing: invocation.has(.force))
        try invocation.console.result(["contacts": [contact]], saying: "\(contact.name) is \(contact.address).")
    }

    static let contactImport = Command(
        "contact import", ["CSV"], summary: "Add the contacts of a CSV with the columns name,address",
        options: [.force], example: "staff.csv"
    ) { invocation in
        let store: Store = try invocation.store()
        let sheet: AddressSheet = try invocation.sheet {
            try SheetImporter(store).importContacts($0, replacing: invocation.has(.force))
        }
        let contacts: [Contact] = sheet.entries.map { Contact(name: $0.name, address: $0.address) }
        try invocation.console.result(
            ["contacts": contacts], saying: "Imported \(pluralized(contacts.count, "contact")).")
    }

    static let contactList = Command("contact list", summary: "List the contacts") { invocation in
        let contacts: [Contact] = try ContactTable(invocation.store()).contacts()
        let table: [Line] = invocation.console.layout.table(["Contact", "Address"], contacts.map(\.cells))
        try invocation.console.result(
            ["contacts": contacts], contacts.isEmpty ? ["There is no contact. `contact add` adds one."] : table)
    }

    static let contactExport = Command(
        "contact export", summary: "Write the contacts as CSV, which the signer imports too",
        options: [.csvOut, .force],
        example: "--out contacts.csv"
    ) { invocation in
        let contacts: [Contact] = try ContactTable(invocation.store()).contacts()
        try invocation.export([["name", "address"]] + contacts.map(\.cells), json: ["contacts": contacts])
    }

    static let contactRemove = Command("contact remove", ["NAME"], summary: "Forget a contact", example: "landlord") {
        invocation in
        let name: String = invocation.arguments[0]
        try ContactTable(invocation.store()).removeContact(named: name)
        try invocation.console.result(["removed": name], saying: "Removed the contact \(name).")
    }
}

extension Contact {
    fileprivate var cells: [String] { [name, address.description] }
}
