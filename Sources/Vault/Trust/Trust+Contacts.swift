import AddressBook
import Codecs
import Ethereum
import Failures
import Review

extension Trust {
    /// A contact that is there already is passed over. A name moves to another address only with `replacing`.
    /// With `dropsOthers`, the contacts that are not among the new ones are removed.
    package func adding(_ new: [Contact], replacing: Bool, dropsOthers: Bool = false) throws -> TrustChange {
        var change = TrustChange(.contact, to: self)
        var places: [String: Int] = Dictionary(contacts.enumerated().map { ($1.name.lowercased(), $0) }) { $1 }
        var byEnds: [UInt32: Contact] = Dictionary(contacts.map { ($0.address.lookalikeKey, $0) }) { $1 }
        for contact in new {
            try NameRule.check(contact.name, of: "contact")
            if let place = places[contact.name.lowercased()] {
                let old: Contact = change.trust.contacts[place]
                guard old.address != contact.address else {
                    let changed: Contact = replacing ? contact : try old.extended(by: contact)
                    guard changed.chainIDs != old.chainIDs else { continue }
                    let everywhere: String = changed.chainIDs.isEmpty ? " on every chain" : ""
                    change.step("Trust the contact \(old.name) at \(changed.place)\(everywhere)") {
                        $0.contacts[place] = changed
                    }
                    continue
                }
                guard replacing else {
                    throw Failure(
                        .exists, "the contact \(old.name.quoted) is \(old.address) already",
                        next: "Choose another name, or add \(option: "force") to move this one")
                }
                change.step("Move the contact \(old.name) from \(old.place) to \(contact.place)") {
                    $0.contacts[place] = contact
                }
            } else {
                places[contact.name.lowercased()] = change.trust.contacts.count
                change.step("Add the contact \(contact.name) at \(contact.place)") { $0.contacts.append(contact) }
            }
            if let twin = byEnds.updateValue(contact, forKey: contact.address.lookalikeKey),
                twin.address != contact.address
            {
                change.warn(
                    "\(contact.address) starts and ends like \(twin.name) (\(twin.address)), but is another address.")
            }
        }
        for old in dropsOthers ? contacts.missing(from: new) : [] {
            change.step("Remove the contact \(old.name) at \(old.place)") { $0.contacts.removeAll { $0 == old } }
        }
        return change
    }

    package func removingContact(named name: String) throws -> TrustChange {
        guard let place = contacts.firstIndex(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Failure(.notFound, "there is no contact \(name.quoted)", next: "See \(signer: "contact list")")
        }
        var change = TrustChange(.contact, to: self)
        change.step("Remove the contact \(contacts[place].name) at \(contacts[place].address)") {
            $0.contacts.remove(at: place)
        }
        return change
    }
}
