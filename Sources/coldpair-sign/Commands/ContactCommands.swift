import AddressBook
import Codecs
import Ethereum
import Failures
import Platform
import Review
import Screens
import Terminal
import Vault

extension Command {
    static let contactAdd = Command(
        "contact add", ["NAME", "ADDRESS"], summary: "Trust an address under a name", options: [.contactChain, .force],
        example: "landlord 0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
    ) { invocation in
        let (name, address): (String, String) = (invocation.arguments[0], invocation.arguments[1])
        try invocation.add([Contact(name: name, parsing: address, chainIDs: invocation.contactChains())])
    }

    static let contactImport = Command(
        "contact import", ["CSV"], summary: "Trust the names and addresses of a table",
        options: [.replaceContacts, .force],
        example: "payees.csv"
    ) { invocation in
        let path: String = invocation.arguments[0]
        let content: Bytes = try Files.readArgument(path)
        let sheet: AddressSheet = try withContext(path.escaped) {
            try AddressSheet(.text(content)) { try NameRule.check($0.name, of: "contact") }
        }
        for remark in sheet.remarks { invocation.console.note(remark) }
        try invocation.add(sheet.entries)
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
        let manifest: Manifest = try changeTrust {
            try $0.adding(contacts, replacing: has(.force), dropsOthers: has(.replaceContacts))
        }
        try reportChange(["contacts": manifest.trust.contacts])
    }
}

extension [Contact] {
    func table(in layout: Layout) -> [Line] { layout.table(["Name", "Address"], map { [$0.name, $0.place] }) }
}
