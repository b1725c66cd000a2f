import Codecs
import Ethereum
import Failures
import Review

/// One change to what the signer trusts, worked out in full so that it can be shown before it is made.
package struct TrustChange {
    package struct Step: Equatable {
        package let sentence: String
        package let details: [String]
    }

    let action: JournalEntry.Action
    private(set) var trust: Trust
    /// Each step describes one thing that changes. With no steps, there is nothing to do.
    package private(set) var steps: [Step] = []
    package private(set) var warnings: [String] = []

    init(_ action: JournalEntry.Action, to trust: Trust) {
        self.action = action
        self.trust = trust
    }

    mutating func step(_ sentence: String, details: [String] = [], _ edit: (inout Trust) -> Void) {
        steps.append(Step(sentence: sentence, details: details))
        edit(&trust)
    }

    mutating func warn(_ sentence: String) { warnings.append(sentence) }
}

extension Vault {
    /// Applies the change `shown`, which the person has confirmed, provided that `plan` still gives the same change.
    package func apply(_ shown: TrustChange, plan: (Manifest) throws -> TrustChange) throws {
        try change { pending in
            let change: TrustChange = try plan(pending.manifest)
            guard change.steps == shown.steps, change.warnings == shown.warnings else {
                throw Failure(.locked, "another command has changed the vault meanwhile", next: "Run this one again")
            }
            pending.manifest.trust = change.trust
            for step in change.steps {
                pending.record(change.action, ([step.sentence] + step.details).joined(separator: " "))
            }
        }
    }

    package func refillBudgets() throws {
        try change { pending in
            pending.manifest.spending = Spending()
            pending.record(.policy, "Refill the budgets")
        }
    }
}
