extension Trust {
    package func setting(_ policy: Policy) -> TrustChange {
        var change = TrustChange(.policy, to: self)
        guard policy != self.policy else { return change }
        change.step("Set the policy to this:", details: policy.rules) { $0.policy = policy }
        if ([policy] + policy.wallets).contains(where: { $0.recipients != nil }), contacts.isEmpty {
            change.warn("There are no contacts yet, so nobody can be paid.")
        }
        return change
    }
}
