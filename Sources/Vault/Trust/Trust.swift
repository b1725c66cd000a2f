import Codecs
import Ethereum
import Failures
import Review

/// What the signer believes, as against what a request claims.
package struct Trust {
    package var contacts: [Contact] = []
    package var tokens: [Token] = []
    package var policy = Policy()

    package init() {}

    var knowledge: Knowledge { Knowledge(contacts: contacts, tokens: tokens) }
    package var directory: Directory { get throws { try BatchReview([], knowing: knowledge).directory } }
}

extension Trust: JSONConvertible, JSONReadable {
    package var json: JSON { ["contacts": contacts, "tokens": tokens, "policy": policy] }

    package init(json: JSON) throws {
        contacts = try json.required("contacts")
        tokens = try json.required("tokens")
        policy = try json.required("policy", Policy.init(stored:))
    }
}
