import AddressBook
import Codecs
import Ethereum
import Failures
import Review

/// Trust holds the contacts, tokens, descriptors and policy that the person gave the signer. No request can add to it.
package struct Trust {
    package var contacts: [Contact] = []
    package var tokens: [Token] = []
    package var descriptors: [ContractDescriptor] = []
    package var policy = Policy()

    package init() {}

    var knowledge: ReviewContext { ReviewContext(contacts: contacts, tokens: tokens, descriptors: descriptors) }
    package var directory: ReviewIndex { ReviewIndex(knowledge) }
}

extension Trust: JSONConvertible, JSONReadable {
    package var json: JSON { ["contacts": contacts, "tokens": tokens, "descriptors": descriptors, "policy": policy] }

    package init(json: JSON) throws {
        contacts = try json.required("contacts")
        tokens = try json.required("tokens")
        descriptors = try json.required("descriptors")
        policy = try json.required("policy", Policy.init(stored:))
    }
}
