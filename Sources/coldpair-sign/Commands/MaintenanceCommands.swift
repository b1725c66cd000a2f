import Codecs
import Failures
import Keys
import Platform
import Terminal
import Vault

extension Command {
    static let password = Command(
        "password", summary: "Change the vault's password", options: [.newPasswordFile, .lightKDF, .standardKDF]
    ) { invocation in
        try invocation.refuse(.lightKDF, with: .standardKDF)
        let vault: Vault = try invocation.unlock(invocation.signerHome().requiredSnapshot())
        try vault.changePassword(
            to: invocation.newPassword("the new password", from: .newPasswordFile),
            cost: invocation.has(.standardKDF) ? .standard : invocation.chosenCost)
        try invocation.print(
            vault.manifest.wallets,
            after: "Changed the password. Earlier backups and copies still open with the old one.")
    }

    static let backup = Command(
        "backup", ["FILE"], summary: "Write the whole home as one encrypted file", options: [.force],
        example: "/media/stick/vault.backup"
    ) { invocation in
        let path: String = invocation.arguments[0]
        try invocation.checkOutput(path)
        try Stick()?.checkStaysOffline(path)
        let vault: Vault = try invocation.unlock(invocation.signerHome().requiredSnapshot())
        try vault.backUp(to: path, replacing: invocation.has(.force))
        try invocation.print(
            vault.manifest.wallets,
            after: "Wrote \(path) and read it back. It opens with the vault's password, and holds no passphrase.")
    }

    static let restore = Command(
        "restore", ["FILE"], summary: "Bring a backup back, and put the present home aside",
        example: "/media/stick/vault.backup"
    ) { invocation in
        let home: Home = try invocation.signerHome()
        let box = try SealedBox(readingFile: invocation.arguments[0])
        try invocation.warnOfExposure()
        let password: Secret = try invocation.secret("the backup's password", from: .passwordFile)
        let backup = try Backup(opening: box, password: password, for: home)
        let losses: [String] = try losses(leaving: backup.walletsLeaving())
        let layout: Layout = invocation.console.layout
        if try !home.isEmpty() {
            let heading = Line("The backup was made at counter \(backup.manifest.counter), and holds:")
            try invocation.confirm(
                "Put the present home aside, and restore this?",
                after: [heading] + backup.manifest.wallets.table(in: layout)
                    + losses.flatMap { layout.paragraph($0, style: .warning) }
                    + ["The backup's password becomes the vault's."])
        }
        let aside: String? = try backup.restore()
        try invocation.reportReplacement(
            "Restored. The vault now opens with the backup's password.", backup.manifest.wallets,
            policy: backup.manifest.trust.policy, aside: aside, lost: losses)
    }

    static let selftest = Command("selftest", summary: "Check each primitive's known answers, and the random source") {
        invocation in
        let results: [SelfTest.Result] = try SelfTest.run()
        let lines: [Line] = results.map { Line("\($0.passed ? "ok    " : "FAILED")  \($0.name)") }
        if results.contains(where: { !$0.passed }) { invocation.console.note(lines) }
        try SelfTest.require(results)
        try invocation.console.result(
            ["checks": results.map { ["name": $0.name, "passed": $0.passed] as JSON }], lines)
    }
}

private func losses(leaving wallets: [Wallet]?) -> [String] {
    wallets?.map {
        "Not in the backup: the wallet \($0.name) (\($0.address)). It stays only in the home that is put aside."
    }
        ?? [
            "The present manifest cannot be read. Any wallet that the backup lacks stays only in the home that is put aside."
        ]
}

extension Option {
    fileprivate static let newPasswordFile = Option(
        "--new-password-file", "F", help: "Read the new password from a file")
    fileprivate static let standardKDF = Option("--standard-kdf", help: "Go back from --light-kdf to the standard cost")
}

extension Invocation {
    /// Prints the result of a restore or a repair.
    func reportReplacement(_ verdict: String, _ wallets: [Wallet], policy: Policy, aside: String?, lost: [String] = [])
        throws
    {
        let lines: [Line?] = [
            Line(verdict), aside.map { Line("What was here before is now the home \($0)") },
            policy.hasBudget ? "Every budget counts as spent until `coldpair-sign policy refill`." : nil,
        ]
        try console.result(
            ["wallets": wallets.map(\.details), "setAside": aside, "lost": lost],
            lines.compactMap(\.self) + wallets.table(in: console.layout))
    }
}
