import Codecs
import Failures
import Keys
import Platform
import Review

extension Vault {
    /// Returns the secret to export. `allowed` are the dangers that the person has accepted.
    package func secret(for export: Export, allowing allowed: Set<Finding.Code>, passphrase: PassphraseSource) throws
        -> WalletSecret
    {
        let dangers: [Finding] = export.findings.dangers(beyond: allowed)
        guard dangers.isEmpty else { throw Failure.refusing(dangers) }
        if export.isPartial { return .key(try keyring(of: export.wallet, passphrase: passphrase).key(at: export.path)) }
        let secret: WalletSecret = try secret(of: export.wallet)
        if export.format == .trustKeystore, case .mnemonic(let words) = secret, words.language != .english {
            throw export.unfaithful("Trust Wallet reads only English words")
        }
        return secret
    }

    /// Makes a keystore file with a salt of its own, at the vault's cost unless another is given.
    package func keystore(of secret: WalletSecret, for export: Export, password: Secret, cost: ScryptCost?) throws
        -> Bytes
    {
        let fileKey: DerivedKey = try Self.freshKey(from: password, cost: cost ?? key.derivation.cost)
        var file: JSON = try Keystore.seal(secret, account: export.wallet.firstAccount, under: fileKey)
        if export.format == .trustKeystore {
            let keyMembers: JSON = ["type": "private-key", "activeAccounts": [export.wallet.firstAccount]]
            file = file.merging(["name": export.wallet.name]).merging(export.wallet.kind == .key ? keyMembers : [:])
        }
        try Keystore.prove(file.pretty, holds: secret, under: fileKey)
        return file.pretty
    }

    /// Journals an export that has been delivered.
    package func record(_ export: Export) throws {
        let what: String = export.isPartial ? "the key at \(export.path) of " : ""
        try note(
            "Exported \(what)the wallet \(export.wallet.name) as \(export.format.rawValue)", about: export.wallet,
            isBackup: !export.isPartial)
    }
}
