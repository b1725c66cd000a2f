import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// A Safe whose card the person has added.
package struct TrustedSafe: Equatable {
    /// Says how far a review trusts the Safe as a recipient, and only on its own chain.
    package enum Standing: String {
        /// It is proven, one owner is ours, and every other is ours or a contact.
        case own
        /// The person has vouched for it, or it is proven and all its owners are contacts.
        case contact
        case stranger
    }

    package let name: String
    package let card: SafeCard
    /// Whether the person has checked the address as they would a contact's.
    package let isVouchedFor: Bool

    package init(name: String, card: SafeCard, isVouchedFor: Bool) {
        self.name = name
        self.card = card
        self.isVouchedFor = isVouchedFor
    }

    package var summary: String { "\(name) at \(card.address) on \(Chain(id: card.chainID).label)" }

    /// The standing is worked out for each review, so it falls when an owner stops being a contact.
    package func standing(in knowledge: ReviewContext) -> Standing {
        let others: [Address] = card.owners.filter { knowledge.ownAddresses[$0] == nil }
        let isContact: (Address) -> Bool = { address in knowledge.contacts.contains { $0.address == address } }
        guard card.isProven, others.allSatisfy(isContact) else {
            return isVouchedFor || isContact(card.address) ? .contact : .stranger
        }
        return others.count < card.owners.count ? .own : .contact
    }

    func known(in knowledge: ReviewContext) -> KnownSafe {
        let standing: Standing = standing(in: knowledge)
        return KnownSafe(
            name: name, chainID: card.chainID, address: card.address, isOwn: standing == .own,
            isVouchedFor: standing != .stranger, owners: card.owners)
    }
}

extension TrustedSafe: JSONConvertible, JSONReadable {
    package var json: JSON { ["name": name, "card": card, "vouched": isVouchedFor] }

    package init(json: JSON) throws {
        self.init(
            name: try json.required("name"), card: try json.required("card"),
            isVouchedFor: try json.required("vouched"))
    }
}
