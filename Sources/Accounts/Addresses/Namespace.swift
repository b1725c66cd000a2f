import AddressBook
import Database
import Failures

/// Wallets, groups and contacts share one set of names, so that a name never stands for two things.
package struct Namespace: StoreClient {
    package enum Kind: String, CaseIterable {
        case wallet
        case group
        case contact
    }

    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The kind of thing that has the name, or nil if the name is free.
    package func holder(of name: String) throws -> Kind? { try Kind.allCases.first { try exists($0, named: name) } }

    /// Refuses a name that this kind cannot have, or that another kind has. A namesake of the same kind is for the
    /// caller to extend, replace or refuse.
    package func check(_ name: String, for kind: Kind) throws {
        try NameRule.check(name, of: kind.rawValue)
        guard kind == .contact || !name.contains("/") else {
            throw Failure(
                .usage, "a \(kind.rawValue)'s name cannot hold a /, which comes before an address's number",
                next: "Choose another")
        }
        for other in Kind.allCases where other != kind {
            guard try exists(other, named: name) else { continue }
            throw Failure(.exists, "a \(other.rawValue) is named \(name.quoted)", next: "Choose another name")
        }
    }

    private func exists(_ kind: Kind, named name: String) throws -> Bool {
        switch kind {
        case .wallet: try WalletTable(store).findWallet(named: name) != nil
        case .group: try GroupTable(store).findGroup(named: name) != nil
        case .contact: try ContactTable(store).findContact(named: name) != nil
        }
    }
}
