import Codecs
import Ethereum
import Failures
import Keys
import Platform
import Review
import Screens
import Terminal
import Vault

extension Command {
    static let walletExport = Command(
        "wallet export", ["NAME"], summary: "Get a wallet's secret out, in a form that other wallets read",
        options: [
            .format, .secretOut, .force, .index, .shares, .keystorePasswordFile, .lightKDF, .passphraseFile, .allow,
        ],
        example: "savings --format mnemonic"
    ) { invocation in
        let console: Console = invocation.console
        guard let format: Export.Format = try invocation.choice(.format) else {
            throw Failure(.usage, "--format is missing", next: "Add --format and one of \(Option.formats)")
        }
        let sharing: ShareThreshold = try invocation.value(.shares, ShareThreshold.init(parsing:)) ?? .usual
        let snapshot: Snapshot = try invocation.signerHome().requiredSnapshot()
        let export = try Export(
            snapshot.manifest.wallet(named: invocation.arguments[0]), as: format,
            index: invocation.number(.index, in: 0...PathScheme.lastIndex) ?? 0)
        let path: String? = invocation.value(.secretOut)
        try path.map(invocation.checkOutput) ?? Files.checkOutside(stateOf: invocation.home(), "/dev/stdout")
        let outlet: SecretOutlet? = format.isEncrypted ? nil : try SecretOutlet(invocation)
        if let path { try Stick()?.checkStaysOffline(path) }
        let allowed: Set<Finding.Code> = try invocation.accept(
            export.findings, shown: export.findings.screen(in: console.layout), question: nil)

        let vault: Vault = try invocation.unlock(snapshot)
        let secret: WalletSecret = try vault.secret(for: export, allowing: allowed, passphrase: invocation.passphrase)
        for caveat in export.caveats { console.warn(caveat) }
        if let outlet {
            try outlet.deliver(secret, of: export.wallet.name, sharing: sharing, quizzing: false)
        } else {
            let password: Secret = try invocation.newPassword(
                "a password for the keystore", from: .keystorePasswordFile)
            let file: Bytes = try vault.keystore(
                of: secret, for: export, password: password, cost: invocation.chosenCost)
            try path.map { try Files.write(file, to: $0, access: .owner, replacing: invocation.has(.force)) }
                ?? Descriptor.standardOutput.write(file)
        }
        try vault.record(export)
        guard outlet != nil || path != nil else { return }
        try console.result(
            ["name": export.wallet.name, "format": format.rawValue, "file": path],
            saying: "Exported \(export.wallet.name)\(path.map { " to \($0)" } ?? "").")
    }
}

extension Option {
    fileprivate static let formats: String = "mnemonic, key, keystore, trust-keystore or shares"
    fileprivate static let format = Option("--format", "FORMAT", choices: Export.Format.choices, help: formats)
    fileprivate static let index = Option("--index", "N", help: "Which address's key (default: 0)")
}
