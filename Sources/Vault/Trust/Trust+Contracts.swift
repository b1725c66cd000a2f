import AddressBook
import Ethereum
import Failures
import Review

extension Manifest {
    /// A contract that is there already gains the new functions. One with the same name or address on that chain gives
    /// way only with `replacing`.
    package func adding(_ new: TrustedContract, replacing: Bool) throws -> TrustChange {
        try NameRule.check(new.name, of: "contract")
        var change = TrustChange(.contract, to: trust)
        var whole: TrustedContract = new
        for old in trust.contracts where old.chainID == new.chainID {
            let (hasName, hasAddress) = (old.name.lowercased() == new.name.lowercased(), old.address == new.address)
            if hasName && hasAddress && !replacing {
                whole = old
                whole.functions += new.functions
            } else if hasName || hasAddress {
                guard replacing else {
                    throw Failure(
                        .exists, "there is the contract \(old.summary) already",
                        next: "Keep it, or add \(option: "force") to replace it")
                }
                change.remove(old)
            }
        }
        whole.functions = whole.functions.lastOfEachSelector
        guard !change.trust.contracts.contains(whole) else { return change }
        change.step("Vouch for the contract \(whole.summary):", details: whole.details) { trust in
            trust.contracts.removeAll { $0.chainID == whole.chainID && $0.address == whole.address }
            trust.contracts.append(whole)
        }
        if let warning = try knowledge().likenessWarning(for: new.address) { change.warn(warning) }
        return change
    }
}

extension Trust {
    package func removingContract(named name: String, chainID: ChainID?) throws -> TrustChange {
        let matches: [TrustedContract] = contracts.filter {
            $0.name.lowercased() == name.lowercased() && (chainID == nil || $0.chainID == chainID)
        }
        guard let contract = matches.first else {
            throw Failure(.notFound, "there is no contract \(name.quoted)", next: "See \(signer: "contract list")")
        }
        guard matches.count == 1 else {
            throw Failure(.ambiguous, "\(name.quoted) is on several networks", next: "Add \(option: "chain-id")")
        }
        var change = TrustChange(.contract, to: self)
        change.remove(contract)
        return change
    }
}

extension TrustChange {
    fileprivate mutating func remove(_ contract: TrustedContract) {
        step("Remove the contract \(contract.summary)") { $0.contracts.removeAll { $0 == contract } }
    }
}

extension TrustedContract {
    package var details: [String] {
        ["It may be given allowances with no warning."]
            + functions.map { "Its function \($0.declaration) counts as read." }
    }
}

extension [TrustedContract.Function] {
    /// A later declaration of a function replaces an earlier one, in its place.
    fileprivate var lastOfEachSelector: Self {
        map(\.parsed.selector).distinct.compactMap { selector in last { $0.parsed.selector == selector } }
    }
}
