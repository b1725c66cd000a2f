import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Payments
import Terminal

/// Who can spend from some Safes, and what can stop them.
package struct SafeReport {
    private let store: Store

    package init(_ store: Store) { self.store = store }

    package func json(of safe: Safe) -> JSON {
        let identity: JSON = [
            "name": safe.name, "address": safe.address, "version": safe.expectedState?.version?.rawValue,
            "chainId": safe.chainID, "deployed": safe.state != nil,
        ]
        return identity.merging(safe.expectedState?.json ?? [:])
    }

    package func table(of safes: [Safe], in layout: Layout) -> [Line] {
        guard !safes.isEmpty else {
            return ["No Safe is watched on this network. `safe add` or `safe create` adds one."]
        }
        let rows: [[String]] = safes.map { safe in
            let quorum: String = safe.expectedState.map { "\($0.threshold) of \($0.owners.count)" } ?? ""
            return [safe.name, safe.address.description, quorum, safe.state.map { "\($0.nonce)" } ?? "not created"]
        }
        return layout.table(["Safe", "Address", "Owners", "Nonce"], rows)
    }

    /// `contracts` are the owners that are contracts.
    package func lines(of safe: Safe, contracts: [Address], in layout: Layout) throws -> [Line] {
        guard let state = safe.expectedState else { return [] }
        let owners: [(label: String, value: String)] = try state.owners.map { owner in
            let name: String = try SafeOwners(store).name(of: owner)
            return ("Owner", name == owner.description ? name : "\(owner) (\(name))")
        }
        let facts: [(label: String, value: String)] = [
            ("Address", safe.address.description), ("Version", state.version?.rawValue ?? "unknown"),
            ("Threshold", "\(state.threshold) of \(state.owners.count)"),
        ]
        let rest: [(label: String, value: String)] = [
            ("Nonce", safe.state == nil ? "none: its creation is not mined yet" : "\(state.nonce)"),
            ("Modules", state.modules.isEmpty ? "none" : state.modules.map(\.description).joined(separator: ", ")),
            ("Guard", state.transactionGuard?.description ?? "none"),
        ]
        return [Line(safe.name, style: .strong)] + layout.fields(facts + owners + rest)
            + warnings(of: state, contracts: contracts).flatMap { layout.paragraph($0, style: .warning) }
    }

    private func warnings(of state: SafeState, contracts: [Address]) -> [String] {
        var warnings: [String] = state.modules.map {
            "The module \($0) can spend from this Safe with no owner's signature."
        }
        warnings +=
            state.transactionGuard.map {
                ["The guard \($0) can block any transaction, and a simulation does not ask it."]
            } ?? []
        if let handler = state.fallbackHandler, SafeContract(at: handler)?.role != .fallbackHandler {
            warnings.append(
                "The fallback handler \(handler) is not Safe's own. It can vouch for messages in the Safe's name.")
        }
        return warnings
            + contracts.map {
                "The owner \($0) is a contract. coldpair cannot yet sign for one, or take its signature."
            }
    }
}

extension Safe {
    /// A Safe whose creation is not mined yet has the state that this will give it.
    package var expectedState: SafeState? { state ?? creation?.firstState }
}
