import Codecs
import Ethereum
import Failures
import Platform
import Review
import Terminal
import Vault

extension Command {
    static let policySet = Command(
        "policy set", ["FILE"], summary: "Set what the signer refuses whatever is answered", example: "policy.json"
    ) { invocation in
        let path: String = invocation.arguments[0]
        let written: JSON = try Files.readJSON(path)
        let manifest: Manifest = try invocation.changeTrust(given: { manifest in
            let trust: Trust = manifest.trust
            let policy: Policy = try withContext(path.escaped) {
                try Policy(written: written, tokens: trust.tokens, wallets: manifest.wallets, safes: trust.safes)
            }
            return trust.setting(policy)
        })
        try invocation.console.result(
            manifest.policyReport, ["Done."] + manifest.budgetLines(in: invocation.console.layout))
    }

    static let policyShow = Command("policy show", summary: "Show the policy, and what is left of its budgets") {
        invocation in
        guard let manifest = try invocation.snapshotToShow()?.manifest else {
            return try invocation.console.result(["policy": Policy(), "budgets": [JSON]()], saying: "No rules.")
        }
        let layout: Layout = invocation.console.layout
        try invocation.console.result(
            manifest.policyReport, manifest.trust.policy.lines(in: layout) + manifest.budgetLines(in: layout))
    }

    static let policyRefill = Command("policy refill", summary: "Make every budget whole again") { invocation in
        let layout: Layout = invocation.console.layout
        let snapshot: Snapshot = try invocation.signerHome().requiredSnapshot()
        try invocation.confirm("Refill the budgets?", after: snapshot.manifest.budgetLines(in: layout))
        let vault: Vault = try invocation.unlock(snapshot)
        try vault.refillBudgets()
        try invocation.console.result(
            vault.manifest.policyReport, ["Refilled."] + vault.manifest.budgetLines(in: layout))
    }
}

extension Policy {
    func lines(in layout: Layout) -> [Line] { rules.flatMap { layout.paragraph($0) } }
}

extension Manifest {
    private var budgets: [(wallet: String?, limit: Policy.Limit, whole: UInt256, left: UInt256)] {
        ([trust.policy] + trust.policy.wallets).flatMap { rules in
            (rules.limits ?? []).compactMap { limit in
                guard let whole = limit.budget, let left = spending.remaining(under: limit) else { return nil }
                return (rules.holder?.name, limit, whole, left)
            }
        }
    }

    fileprivate var policyReport: JSON {
        let list: [JSON] = budgets.map { wallet, limit, whole, left in
            let budget: JSON = [
                "chainId": limit.asset.chainID, "token": limit.asset.id, "budget": "\(whole)", "remaining": "\(left)",
            ]
            return wallet == nil ? budget : budget.merging(["wallet": wallet])
        }
        return ["policy": trust.policy, "budgets": list]
    }

    func budgetLines(in layout: Layout) -> [Line] {
        let unknown: String =
            "Since a restore or repair, every budget counts as spent until `coldpair-sign policy refill`."
        let sentences: [String] = budgets.map { wallet, limit, whole, left in
            "Left\(wallet.map { " for \($0)" } ?? ""): \(limit.denomination.number(left)) of "
                + "\(limit.denomination.number(whole)) \(limit.subject)."
        }
        return (sentences + (spending.isUnknown && !budgets.isEmpty ? [unknown] : [])).flatMap { layout.paragraph($0) }
    }
}
