import Ethereum
import Failures

/// Whom a payment is for.
package struct Recipient: Sendable {
    package let address: Address
    /// The ENS name that gave the address, if one did.
    package let ensName: ENSName?
}

/// Finds a payment's recipient, which besides all that `NameResolver` takes may be an ENS name.
package struct RecipientResolver: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// A contact or a wallet comes before an ENS name that is spelt the same.
    package func recipient(_ who: String) throws -> Recipient {
        do {
            return Recipient(address: try NameResolver(session).address(of: who), ensName: nil)
        } catch let failure as Failure where failure.code == .notFound && ENSName.looksLike(who) {
            let name = try ENSName(parsing: who)
            return Recipient(address: try ENSResolver(for: session).address(of: name), ensName: name)
        }
    }

    /// A sentence for each of the addresses that is a contact on other chains only.
    package func warnings(about addresses: [Address]) throws -> [String] {
        let contacts = try ContactTable(store).contacts(at: addresses)
        let valid = Set(contacts.filter { $0.isValid(on: network.chainID) }.map(\.address))
        return contacts.filter { !valid.contains($0.address) }.map {
            "The contact \($0.name) is \($0.place) only. On \(network.name) that address may be nobody's."
        }
    }
}
