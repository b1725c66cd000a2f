import Codecs
import Ethereum

/// What the reviewer trusts. Nothing that comes with a request ever joins it.
package struct Knowledge: Sendable {
    package var contacts: [Contact]
    /// Each address with the label of its wallet.
    package var ownAddresses: [Address: String]
    /// Known beside the built-in ones.
    package var tokens: [Token]
    /// Names for chains that are not built in.
    package var chains: [Chain]
    package var descriptors: [ContractDescriptor]
    package var past: [Signing]
    /// The nonce that comes next, for an account where a node has told it. Otherwise `past` implies it.
    package var nextNonces: [Address: UInt64]

    package init(
        contacts: [Contact] = [], ownAddresses: [Address: String] = [:], tokens: [Token] = [],
        chains: [Chain] = [], descriptors: [ContractDescriptor] = [], past: [Signing] = [],
        nextNonces: [Address: UInt64] = [:]
    ) {
        self.contacts = contacts
        self.ownAddresses = ownAddresses
        self.tokens = tokens
        self.chains = chains
        self.descriptors = descriptors
        self.past = past
        self.nextNonces = nextNonces
    }
}

package struct Contact: Hashable, Sendable {
    package let name: String
    package let address: Address

    package init(name: String, address: Address) {
        self.name = name
        self.address = address
    }
}

extension Contact: JSONConvertible, JSONReadable {
    package var json: JSON { ["name": name, "address": address] }

    package init(json: JSON) throws {
        self.init(name: try json.required("name"), address: try json.required("address"))
    }
}
