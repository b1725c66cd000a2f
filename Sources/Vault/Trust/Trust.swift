import AddressBook
import Codecs
import Ethereum
import Failures
import Review

/// Trust holds all that the person gave the signer to believe, and the policy. No request can add to it.
package struct Trust {
    package var contacts: [Contact] = []
    package var tokens: [Token] = []
    package var safes: [TrustedSafe] = []
    package var contracts: [TrustedContract] = []
    package var descriptors: [ContractDescriptor] = []
    package var descriptorFolders: [DescriptorFolder] = []
    package var policy = Policy()

    package init() {}

    package var directory: ReviewIndex { ReviewIndex(ReviewContext(contacts: contacts, tokens: tokens)) }

    /// Whether version 1 of the manifest can hold all of this.
    var fitsVersion1: Bool {
        safes.isEmpty && contracts.isEmpty && descriptorFolders.isEmpty && policy.wallets.isEmpty
            && policy.isStrict == nil && contacts.allSatisfy(\.chainIDs.isEmpty)
    }
}

extension Trust {
    func json(version: UInt64) -> JSON {
        let first: JSON = ["contacts": contacts, "tokens": tokens, "descriptors": descriptors, "policy": policy]
        let second: JSON = ["safes": safes, "contracts": contracts, "descriptorFolders": descriptorFolders]
        return version == 1 ? first : first.merging(second)
    }

    init(json: JSON) throws {
        contacts = try json.required("contacts")
        tokens = try json.required("tokens")
        safes = try json.optional("safes") ?? []
        contracts = try json.optional("contracts") ?? []
        descriptors = try json.required("descriptors")
        descriptorFolders = try json.optional("descriptorFolders") ?? []
        policy = try json.required("policy", Policy.init(stored:))
    }
}

extension Trust {
    /// A review recognises this many addresses of each wallet as our own.
    private static let ownAddressCount: UInt32 = 20

    /// Returns all that a review knows, but for the past.
    package func knowledge(with wallets: [Wallet]) throws -> ReviewContext {
        let labels: [(Address, String)] = try wallets.flatMap { try $0.labels(count: Self.ownAddressCount) }
        var knowledge = ReviewContext(
            contacts: contacts, ownAddresses: Dictionary(keepingFirst: labels), tokens: tokens,
            descriptors: descriptors, contracts: contracts.map(\.known))
        knowledge.safes = safes.map { $0.known(in: knowledge) }
        knowledge.packedDescriptors = descriptorFolders.flatMap(\.packed)
        return knowledge
    }
}

extension Manifest {
    package func knowledge() throws -> ReviewContext { try trust.knowledge(with: wallets) }
}
