import AddressBook
import Codecs
import Ethereum
import Failures
import Platform
import Review
import Terminal
import Vault

extension Command {
    static let contactAdd = Command(
        "contact add", ["NAME", "ADDRESS"], summary: "Trust an address under a name", options: [.force],
        example: "landlord 0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
    ) { invocation in
        try invocation.add([Contact(name: invocation.arguments[0], address: Address(parsing: invocation.arguments[1]))])
    }

    static let contactImport = Command(
        "contact import", ["CSV"], summary: "Trust the names and addresses of a table", options: [.force],
        example: "payees.csv"
    ) { invocation in
        let path: String = invocation.arguments[0]
        let content: Bytes = try Files.readArgument(path)
        let sheet: AddressSheet = try withContext(path.escaped) {
            try AddressSheet(content) { try NameRule.check($0.name, of: "contact") }
        }
        for remark in sheet.remarks { invocation.console.note(remark) }
        try invocation.add(sheet.entries.map { Contact(name: $0.name, address: $0.address) })
    }

    static let contactList = Command("contact list", summary: "List the contacts") { invocation in
        let contacts: [Contact] = try invocation.snapshotToShow()?.manifest.trust.contacts ?? []
        try invocation.console.result(
            ["contacts": contacts],
            contacts.isEmpty ? ["There are no contacts."] : contacts.table(in: invocation.console.layout))
    }

    static let contactRemove = Command(
        "contact remove", ["NAME"], summary: "Stop trusting a contact", example: "landlord"
    ) { invocation in
        let manifest: Manifest = try invocation.changeTrust { try $0.removingContact(named: invocation.arguments[0]) }
        try invocation.reportChange(["contacts": manifest.trust.contacts])
    }
}

extension Invocation {
    fileprivate func add(_ contacts: [Contact]) throws {
        try reportChange(["contacts": changeTrust { try $0.adding(contacts, replacing: has(.force)) }.trust.contacts])
    }
}

extension [Contact] {
    func table(in layout: Layout) -> [Line] { layout.table(["Name", "Address"], map { [$0.name, "\($0.address)"] }) }
}
