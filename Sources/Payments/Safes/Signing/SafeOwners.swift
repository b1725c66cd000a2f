import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures

/// Chooses the owner whom a Safe's request is for.
package struct SafeOwners: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The requests of one Safe's transactions, all for one owner.
    package func requests(of proposals: [SafeProposal], for named: Address?) throws -> [Request] {
        guard let first = proposals.first(where: { $0.state == .collecting }) ?? proposals.first else { return [] }
        let owner: Address = try choose(named, among: first.owners, signed: first.signedBy)
        return try proposals.map { try $0.request(for: owner, keyHint: keyHint(of: owner)) }
    }

    /// The first owner who is watched here and has not signed.
    package func next(among owners: [Address], signed: [Address]) throws -> Address? {
        try owners.first { try !signed.contains($0) && isWatched($0) }
    }

    /// The owner that the person named, or else the next, or else one who is watched and has signed already.
    func choose(_ named: Address?, among owners: [Address], signed: [Address]) throws -> Address {
        if let named {
            guard owners.contains(named) else {
                throw Failure(.notOurs, "\(named) is not an owner of this Safe", next: "See \(watcher: "safe show")")
            }
            return named
        }
        guard let owner = try next(among: owners, signed: signed) ?? owners.first(where: isWatched) else {
            throw Failure(
                .notOurs, "no owner of this Safe is watched here",
                next: "Add your own wallet with \(watcher: "wallet add"), or name an owner with \(option: "owner")")
        }
        return owner
    }

    package func keyHint(of owner: Address) throws -> KeyHint {
        try AccountTable(store).accounts(at: owner).map(\.keyHint).first { $0.path != nil } ?? KeyHint()
    }

    /// The name of a wallet or a contact, or else the address.
    package func name(of owner: Address) throws -> String {
        try AccountTable(store).accounts(at: owner).first?.label ?? ContactTable(store).contacts(at: [owner]).first?
            .name
            ?? owner.description
    }

    /// Whether the owner is a watched wallet with a key.
    package func isWatched(_ owner: Address) throws -> Bool {
        try !AccountTable(store).accounts(at: owner).isEmpty && !SafeTable(store).isSafeAnywhere(owner)
    }
}
