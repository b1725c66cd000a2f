import Accounts
import AddressBook
import Codecs
import Ethereum

/// What the other parties of one network's entries are called, and which of them are our own.
struct PartyNames {
    /// The names of today: our own addresses, and the contacts.
    let current: [Address: String]
    let own: Set<Address>
    private let former: [Address: [FormerName]]

    init(_ books: Books) throws {
        let accounts: [Account] = try AccountTable(books.store).all()
        let contacts: [Contact] = try ContactTable(books.store).contacts().filter { $0.isValid(on: books.chainID) }
        own = Set(accounts.map(\.address))
        current = Dictionary(
            keepingFirst: accounts.map { ($0.address, $0.label) } + contacts.map { ($0.address, $0.name) })
        former = Dictionary(
            grouping: try FormerNameTable(books.store).all().filter { $0.contact.isValid(on: books.chainID) },
            by: \.contact.address)
    }

    /// An entry keeps the name that it had. One that had none gets today's.
    func name(of address: Address, at time: UInt64) -> String? {
        former[address]?.first { time <= $0.until }?.contact.name ?? current[address]
    }

    func isOwn(_ address: Address, at time: UInt64) -> Bool {
        own.contains(address) || former[address]?.contains { $0.isOwn && time <= $0.until } == true
    }
}
