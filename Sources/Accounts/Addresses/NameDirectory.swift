import AddressBook
import Codecs
import Database
import Ethereum

/// What we call some addresses, read from the store at once.
package struct NameDirectory {
    private let labels: [Address: String]
    private let contacts: [Address: [Contact]]

    package init(of addresses: [Address], in store: Store) throws {
        labels = Dictionary(
            keepingFirst: try AccountTable(store).accounts(resembling: addresses).map { ($0.address, $0.label) })
        contacts = Dictionary(grouping: try ContactTable(store).contacts(at: addresses), by: \.address)
    }

    /// The name of a wallet, or of a contact on that chain.
    package func name(of address: Address, on chainID: ChainID) -> String? {
        labels[address] ?? contacts[address]?.first { $0.isValid(on: chainID) }?.name
    }
}
