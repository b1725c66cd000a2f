import Failures
import Platform
import Terminal
import Vault

extension Command {
    static let repair = Command(
        "repair", summary: "Rebuild a damaged vault from its wallet files", options: [.passphraseFile]
    ) { invocation in
        let home: Home = try invocation.signerHome()
        let layout: Layout = invocation.console.layout
        guard try !home.isEmpty() else { throw home.noVault }
        try invocation.warnOfExposure()
        let password: Secret = try invocation.vaultPassword()
        do {
            let vault = try Vault(unlocking: home.requiredSnapshot(), password: password)
            return try invocation.print(vault.manifest.wallets, after: "The vault is whole, so nothing was changed.")
        } catch let failure as Failure where failure.code == .vaultDamaged || failure.code == .wrongPassword {
            if failure.code == .vaultDamaged { invocation.console.note("Found: \(failure.cause).") }
        }

        let repair = try Repair(of: home, password: password) { name in
            invocation.has(.passphraseFile) || TTY() != nil ? try invocation.passphrase(ofWallet: name) : nil
        }
        try invocation.confirm(
            "Rebuild the vault with these wallets?",
            after: repair.losses.flatMap { layout.paragraph($0) } + repair.wallets.table(in: layout))
        let trust: Trust = try invocation.reconfirmTrust(repair)
        let aside: String? = try repair.apply(trusting: trust)
        try invocation.reportReplacement(
            "Repaired.", repair.wallets, policy: trust.policy, aside: aside, lost: repair.losses)
    }
}

extension Invocation {
    /// With `--yes` nobody reads the entries, so it cannot vouch for what a stranger may have edited. It keeps the
    /// policy all the same, since any policy refuses more than none does.
    fileprivate func reconfirmTrust(_ repair: Repair) throws -> Trust {
        let layout: Layout = console.layout
        let isVouchedFor: Bool = repair.isTrustAuthentic
        var trust: Trust = repair.trust
        if try !trust.contacts.isEmpty && !keeps("contacts", trust.contacts.table(in: layout), unasked: isVouchedFor) {
            trust.contacts = []
        }
        if try !trust.tokens.isEmpty && !keeps("tokens", trust.tokens.table(in: layout), unasked: isVouchedFor) {
            trust.tokens = []
        }
        let safes: [Line] = try trust.safes.lines(in: layout, knowing: trust.knowledge(with: repair.wallets))
        if try !safes.isEmpty && !keeps("Safes", safes, unasked: isVouchedFor) { trust.safes = [] }
        let contracts: [Line] = trust.contracts.lines(in: layout)
        if try !contracts.isEmpty && !keeps("contracts", contracts, unasked: isVouchedFor) { trust.contracts = [] }
        let descriptors: [Line] = trust.descriptorLines(in: layout)
        if try !descriptors.isEmpty && !keeps("descriptors", descriptors, unasked: isVouchedFor) {
            trust.descriptors = []
            trust.descriptorFolders = []
        }
        if try trust.policy != Policy() && !keeps("policy", trust.policy.lines(in: layout), unasked: true) {
            trust.policy = Policy()
        }
        return trust
    }

    private func keeps(_ part: String, _ lines: [Line], unasked: Bool) throws -> Bool {
        guard !has(.yes) else {
            console.note(
                [Line(unasked ? "Keeping the \(part):" : "Dropping the \(part), which --yes cannot vouch for:")] + lines
            )
            return unasked
        }
        return try agrees("Check every line. Keep the \(part)?", after: lines)
    }
}
