import Codecs

/// The contacts in the file that MetaMask's settings export, by chain and then by address.
struct MetaMaskContacts {
    /// A header, and then a row for each contact that has a name. The line is the contact's number in the file.
    let rows: [CSV.Row]
    let namelessCount: Int

    init(json: JSON) throws {
        let book: JSON = try json.required("addressBook") { try $0.required("addressBook") }
        let entries: [[String]] = try book.members().flatMap { chain in
            try chain.value.members().map { entry in
                let name: String = try entry.value.optional("name") ?? ""
                return [name.asCell, try entry.value.required("address"), chain.key == "*" ? "" : chain.key]
            }
        }
        let named: [CSV.Row] = entries.enumerated().filter { !$1[0].isEmpty }.map { CSV.Row(line: $0 + 1, cells: $1) }
        rows = [CSV.Row(line: 0, cells: ["name", "address", "chain"])] + named
        namelessCount = entries.count - named.count
    }
}
