import AddressBook
import Database
import Ethereum
import Failures

/// Turns what a person has typed into an address.
package struct NameResolver: StoreClient {
    package let store: Store
    /// The chain is nil where it does not matter, as for a Safe's owner who is only asked to sign.
    private let chainID: ChainID?

    package init(_ store: Store, on chainID: ChainID? = nil) {
        self.store = store
        self.chainID = chainID
    }

    package init(_ session: ChainSession) { self.init(session.store, on: session.network.chainID) }

    /// The address that an address, a contact's name or a wallet's stands for.
    package func address(of who: String) throws -> Address {
        if NameRule.isAddress(who) { return try Address(parsing: who) }
        if PrefixedAddress.looksLike(who) {
            return try chainID.map { try Address(parsing: who, on: $0) } ?? PrefixedAddress(parsing: who).address
        }
        let ofContact = try ContactTable(store).findContact(named: who).map(address(of:))
        let ofWallet = try AccountTable(store).findAccount(named: who)?.address
        let matches = [ofContact, ofWallet].compactMap { $0 }
        guard let address = try matches.first ?? contact(withAccentsOf: who).map(address(of:)) else {
            // An address that was cut short is best refused as one.
            if Address.looksLike(who) { return try Address(parsing: who) }
            let isScientificNumber = who.uppercased().contains("E+") && Double(who.replacing(",", with: ".")) != nil
            if isScientificNumber {
                throw Failure(
                    .badAddress, "a spreadsheet has turned an address into the number \(who.quoted)",
                    next: "Format the column as text, and put the address in again")
            }
            throw Failure(
                .notFound, "\(who.quoted) is not an address, a contact or a wallet",
                next: "Give the address, or add it with \(watcher: "contact add")")
        }
        guard matches.allSatisfy({ $0 == address }) else {
            throw Failure(
                .ambiguous, "\(who.quoted) names both a contact and a wallet's address", next: "Give the address")
        }
        return address
    }

    private func address(of contact: Contact) throws -> Address {
        guard let chainID, !contact.isValid(on: chainID) else { return contact.address }
        let command: String = "contact add \(contact.name.asShellWord) \(contact.address)"
        throw Failure(
            .wrongChain, "the contact \(contact.name.quoted) is \(contact.place) only, not on chain id \(chainID)",
            next: "If it is theirs here too, use \(watcher: command, options: "chain-id \(chainID)")")
    }

    /// Some systems save "ë" as a letter and a mark. SQLite takes that for another name, and `==` does not.
    private func contact(withAccentsOf name: String) throws -> Contact? {
        let equals: [Contact] =
            try name.allSatisfy(\.isASCII) ? [] : ContactTable(store).contacts().filter { $0.name == name }
        return equals.count == 1 ? equals[0] : nil
    }
}
