import AddressBook
import Codecs
import Envelope
import Ethereum

/// Holds all that a review trusts. Nothing that comes with a request is ever added to it.
package struct ReviewContext: Sendable {
    package var contacts: [Contact]
    /// These are no contacts in this review, but an address that imitates one is still a danger.
    private(set) var otherChainContacts: [Address] = []
    /// Maps each of our own addresses to the label of its wallet.
    package var ownAddresses: [Address: String]
    package var safes: [KnownSafe]
    package var contracts: [KnownContract]
    /// These tokens are known in addition to the built-in ones.
    package var tokens: [Token]
    /// These name the chains that are not built in.
    package var chains: [Chain]
    package var descriptors: [ContractDescriptor]
    /// These are tried after `descriptors`.
    package var packedDescriptors: [PackedDescriptor] = []
    package var past: [PastRequest]
    /// Holds the next nonce of each account for which a node has told it. For the others, `past` implies it.
    package var nextNonces: [Address: UInt64]

    package init(
        contacts: [Contact] = [], narrowedTo requests: [Request] = [], ownAddresses: [Address: String] = [:],
        tokens: [Token] = [], chains: [Chain] = [], descriptors: [ContractDescriptor] = [],
        past: [PastRequest] = [], nextNonces: [Address: UInt64] = [:], safes: [KnownSafe] = [],
        contracts: [KnownContract] = []
    ) {
        self.contacts = contacts
        self.ownAddresses = ownAddresses
        self.safes = safes
        self.contracts = contracts
        self.tokens = tokens
        self.chains = chains
        self.descriptors = descriptors
        self.past = past
        self.nextNonces = nextNonces
        if !requests.isEmpty { narrow(to: requests) }
    }

    /// Keeps as contacts only those that are so on the chain of each request.
    package mutating func narrow(to requests: [Request]) {
        let chainIDs = Set(requests.map(\.payload.chainID))
        let isValid: (Contact) -> Bool = { chainIDs.allSatisfy($0.isValid(on:)) }
        otherChainContacts += contacts.filter { !isValid($0) }.map(\.address)
        contacts = contacts.filter(isValid)
    }
}
