import Codecs
import Ethereum
import Failures

/// A list of names and addresses: contacts, or wallets to watch.
package struct AddressSheet {
    package enum Column: String, SheetColumn {
        case name
        case address

        package var isRequired: Bool { true }

        package var names: [String] {
            switch self {
            case .name: ["name", "label", "contact", "contactname", "alias", "title", "walletname", "fullname"]
            case .address:
                ["address", "walletaddress", "ethaddress", "ethereumaddress", "account", "to", "recipient", "wallet"]
            }
        }

        package static func order(judgingBy cells: [String]) -> [Column] {
            cells.first.map(Address.looksLike) == true ? [.address, .name] : [.name, .address]
        }
    }

    package struct Entry: Hashable, Sendable {
        package let name: String
        package let address: Address
    }

    /// The rows of the sheet. One that is there twice counts once.
    package let entries: [Entry]
    package let remarks: [String]

    /// `check` may refuse an entry, which is then reported with the other bad rows.
    package init(_ bytes: Bytes, check: (Entry) throws -> Void = { _ in }) throws {
        let sheet = try Sheet<Column>(bytes)
        var seen: [String: (address: Address, line: Int)] = [:]
        remarks = sheet.remarks
        entries = try sheet.read { row in
            let entry = Entry(name: try row.required(.name), address: try Address(parsing: row.required(.address)))
            let first = seen[entry.name.lowercased()] ?? (entry.address, row.line)
            guard first.address == entry.address else {
                throw Failure(
                    .ambiguous, "line \(first.line) gives \(entry.name.quoted) another address", next: "Rename one")
            }
            seen[entry.name.lowercased()] = first
            try check(entry)
            return entry
        }
        .distinct
    }
}
