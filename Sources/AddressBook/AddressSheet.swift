import Codecs
import Ethereum
import Failures

/// A list of names and addresses: contacts, or wallets to watch.
package struct AddressSheet {
    package enum Column: String, SheetColumn {
        case name
        case address
        case chain

        package var isRequired: Bool { self != .chain }

        package var names: [String] {
            switch self {
            case .name: ["name", "label", "contact", "contactname", "alias", "title", "walletname", "fullname"]
            case .address:
                ["address", "walletaddress", "ethaddress", "ethereumaddress", "account", "to", "recipient", "wallet"]
            case .chain: ["chain", "chainid", "network"]
            }
        }

        package static func order(judgingBy cells: [String]) -> [Column] {
            cells.first.map(Address.looksLike) == true ? [.address, .name] : [.name, .address]
        }
    }

    /// The rows of the sheet. A name that is there twice counts once, with the chains of both rows.
    package let entries: [Contact]
    package let remarks: [String]

    /// `check` may refuse an entry, which is then reported with the other bad rows.
    package init(_ source: SheetSource, check: (Contact) throws -> Void = { _ in }) throws {
        let export: MetaMaskContacts? = try Self.metaMaskContacts(in: source)
        let sheet = try Sheet<Column>(export.map { .rows($0.rows) } ?? source)
        let nameless: Int = export?.namelessCount ?? 0
        remarks =
            sheet.remarks
            + (nameless > 0 ? ["Left out \(pluralized(nameless, "address", "addresses")) with no name."] : [])

        var seen: [String: (contact: Contact, line: Int)] = [:]
        let keys: [String] = try sheet.read { row in
            let entry: Contact = try Self.entry(in: row)
            let key: String = entry.name.lowercased()
            let first: (contact: Contact, line: Int) = seen[key] ?? (entry, row.line)
            guard let merged = first.contact.merging(entry) else {
                let difference: String = first.contact.address == entry.address ? "other chains" : "another address"
                throw Failure(
                    .ambiguous, "line \(first.line) gives \(entry.name.quoted) \(difference)", next: "Rename one")
            }
            seen[key] = (merged, first.line)
            try check(merged)
            return key
        }
        entries = keys.distinct.compactMap { seen[$0]?.contact }
    }

    private static func metaMaskContacts(in source: SheetSource) throws -> MetaMaskContacts? {
        guard case .text(let bytes) = source, KnownFile(bytes) == .metaMaskContacts else { return nil }
        return try MetaMaskContacts(json: JSON(parsing: bytes))
    }

    private static func entry(in row: Sheet<Column>.Row) throws -> Contact {
        let chainIDs: [ChainID] = try row[.chain].map { [try ChainID(parsing: $0)] } ?? []
        return try Contact(name: row.required(.name), parsing: row.required(.address), chainIDs: chainIDs)
    }
}
