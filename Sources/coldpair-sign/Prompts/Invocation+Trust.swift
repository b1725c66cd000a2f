import Codecs
import Failures
import Platform
import Terminal
import Vault

extension Invocation {
    /// Shows what `plan` would change, and with consent and the password changes it. Returns the state afterwards.
    func changeTrust(_ plan: (Trust) throws -> TrustChange) throws -> Manifest {
        try changeTrust(given: { try plan($0.trust) })
    }

    /// This is for a plan that also depends on the wallets.
    func changeTrust(given plan: (Manifest) throws -> TrustChange) throws -> Manifest {
        let snapshot: Snapshot = try signerHome().requiredSnapshot()
        let change: TrustChange = try plan(snapshot.manifest)
        guard !change.steps.isEmpty else {
            let vault: Vault = try unlock(snapshot)
            for warning in change.warnings { console.warn(warning) }
            console.note("That is how it stands already, so nothing was changed.")
            return vault.manifest
        }
        let layout: Layout = console.layout
        let steps: [Line] = change.steps.flatMap { step in
            layout.paragraph(step.sentence) + step.details.flatMap { layout.paragraph($0, indent: 2) }
        }
        try confirm(
            change.steps.count == 1 ? "Make this change?" : "Make these \(change.steps.count) changes?",
            after: steps
                + change.warnings.flatMap { layout.paragraph("Warning: \($0)", style: .warning) })
        let vault: Vault = try unlock(snapshot)
        try vault.apply(change, plan: plan)
        return vault.manifest
    }

    /// Prints the new state for a program, or a short confirmation for a person.
    func reportChange(_ json: JSON) throws { try console.result(json, saying: "Done.") }
}
