import AddressBook
import Envelope
import Ethereum
import Failures
import Review

extension Manifest {
    /// Another card takes the place of one with the same name or address only with `replacing`.
    package func adding(_ new: TrustedSafe, replacing: Bool) throws -> TrustChange {
        try NameRule.check(new.name, of: "Safe")
        try new.card.checkNotForged()
        guard !wallets.contains(where: { $0.name.lowercased() == new.name.lowercased() }) else {
            throw Failure(.exists, "there is a wallet \(new.name.quoted) already", next: "Choose another name")
        }
        var change = TrustChange(.safe, to: trust)
        for old in trust.safes where old.clashes(with: new) {
            let isSameCard: Bool = old.name == new.name && old.card == new.card
            if isSameCard, old.isVouchedFor || !new.isVouchedFor { return change }
            guard isSameCard || replacing else {
                throw Failure(
                    .exists, "there is another card for the Safe \(old.summary) already",
                    next: "Keep it, or add \(option: "force") to replace it")
            }
            change.remove(old)
        }
        let knowledge: ReviewContext = try knowledge()
        let directory = ReviewIndex(knowledge)
        change.step("Add the Safe \(new.summary):", details: new.details(directory, new.standing(in: knowledge))) {
            $0.safes.append(new)
            $0.policy.rename(new.account, to: new.name)
        }
        for warning in new.warnings(in: knowledge) { change.warn(warning) }
        return change
    }
}

extension Trust {
    package func removingSafe(named name: String) throws -> TrustChange {
        guard let safe = safes.first(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Failure(.notFound, "there is no Safe \(name.quoted)", next: "See \(signer: "safe list")")
        }
        var change = TrustChange(.safe, to: self)
        change.remove(safe)
        if policy.wallets.contains(where: { $0.holder?.account == safe.account }) {
            change.warn("The policy's rules for this Safe hold until the policy is set again.")
        }
        return change
    }
}

extension TrustChange {
    fileprivate mutating func remove(_ safe: TrustedSafe) {
        step("Remove the Safe \(safe.summary)") { $0.safes.removeAll { $0 == safe } }
    }
}

extension TrustedSafe {
    var account: Policy.Account { .safe(card.address, card.chainID) }

    /// A person should see these sentences before trusting the Safe.
    package func details(_ directory: ReviewIndex, _ standing: Standing) -> [String] {
        let owners: [String] = card.owners.map { owner in
            "Owner: \(directory.name(of: owner) == nil ? "\(owner) (not known here)" : directory.describe(owner))."
        }
        let proof: String =
            card.gapInProof.map { "Not proven: these owners are only the card's claim. \($0)" }
            ?? "Proven: this address follows from these first owners and this threshold. That does not show that the "
            + "Safe has been created, nor that its owners, modules and code are still the same."
        let effect: String =
            switch standing {
            case .own: "On this network it counts as your own account."
            case .contact: "On this network it counts as a contact."
            case .stranger: "Reviews name it when it pays. When it is paid, it is a stranger."
            }
        return owners + ["Threshold: \(card.threshold) of \(card.owners.count).", proof, effect]
    }

    fileprivate func clashes(with other: TrustedSafe) -> Bool {
        name.lowercased() == other.name.lowercased() || account == other.account
    }

    fileprivate func warnings(in knowledge: ReviewContext) -> [String] {
        var warnings: [String] = ([card.address] + card.owners).compactMap(knowledge.likenessWarning)
        if !card.owners.contains(where: { knowledge.ownAddresses[$0] != nil }) {
            warnings.append("None of the owners is among the first 20 addresses of a wallet here.")
        }
        if standing(in: knowledge) == .stranger {
            warnings.append(
                "To trust it as a recipient, check its address with its owners, away from the online machine. "
                    + "Then vouch for it in the menu, or add the card again with --vouch.")
        } else if isVouchedFor {
            warnings.append("You vouch for this address, as for a contact's. Check it away from the online machine.")
        }
        return warnings
    }
}
