import Codecs
import Ethereum
import Failures

package struct Contact: Hashable, Sendable {
    package let name: String
    package let address: Address
    /// The chains on which the address is this person's, in order. With none, it is so on all. A Safe's address may
    /// be nobody's on another chain, or a stranger's.
    package let chainIDs: [ChainID]

    package init(name: String, address: Address, chainIDs: [ChainID] = []) {
        self.name = name
        self.address = address
        self.chainIDs = Set(chainIDs).sorted()
    }

    /// A nil chain stands for all of them.
    package func isValid(on chainID: ChainID?) -> Bool { chainIDs.isEmpty || chainIDs.contains { $0 == chainID } }

    /// The contact with the chains of `other` too. It is nil if the two disagree: on the address, or on whether the
    /// contact is for every chain.
    package func merging(_ other: Contact) -> Contact? {
        guard address == other.address, chainIDs.isEmpty == other.chainIDs.isEmpty else { return nil }
        return Contact(name: name, address: address, chainIDs: chainIDs + other.chainIDs)
    }

    /// What a stored contact becomes when `other` is added under its name. Chains that are named narrow a contact of
    /// every chain, and the other way round is refused.
    package func extended(by other: Contact) throws -> Contact {
        guard address == other.address else { throw NameRule.taken(name, by: "contact") }
        guard chainIDs.isEmpty || !other.chainIDs.isEmpty else {
            throw Failure(
                .exists, "the contact \(name.quoted) is \(place) only",
                next: "Add \(option: "force") to make it a contact on every chain")
        }
        return merging(other) ?? other
    }

    /// The address, and its chains if it is not for all.
    package var place: String {
        chainIDs.isEmpty
            ? "\(address)" : "\(address) on chain id \(chainIDs.map(\.description).joined(separator: ", "))"
    }
}

extension Contact: JSONConvertible, JSONReadable {
    package var json: JSON {
        (["name": name, "address": address, "chainIds": chainIDs.isEmpty ? nil : chainIDs] as JSON).omittingNulls
    }

    package init(json: JSON) throws {
        self.init(
            name: try json.required("name"), address: try json.required("address"),
            chainIDs: try json.optional("chainIds") ?? [])
    }
}

extension Contact {
    /// Reads an address that may have a chain's prefix, which then counts among the chains.
    package init(name: String, parsing address: String, chainIDs: [ChainID]) throws {
        let prefixed = try PrefixedAddress(parsing: address)
        for chainID in chainIDs { _ = try Address(parsing: address, on: chainID) }
        self.init(name: name, address: prefixed.address, chainIDs: prefixed.chainID.map { [$0] } ?? chainIDs)
    }
}

extension [Contact] {
    /// The contacts whose names are not among those of `others`.
    package func missing(from others: [Contact]) -> [Contact] {
        let names = Set(others.map { $0.name.lowercased() })
        return filter { !names.contains($0.name.lowercased()) }
    }
}
