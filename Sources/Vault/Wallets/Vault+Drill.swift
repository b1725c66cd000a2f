import Ethereum
import Failures
import Keys
import Platform

extension Vault {
    /// Checks that a backup copy gives the wallet's keys. `scheme` is the one that the copy states, if any. Only the
    /// first check that succeeds is journalled, so that `remove` knows of it.
    package func check(_ wallet: Wallet, against copy: WalletSecret, passphrase: Secret?, scheme: PathScheme?) throws {
        let keyring = try Keyring(copy, passphrase: passphrase, scheme: wallet.scheme ?? .standard)
        guard keyring.fingerprint == wallet.fingerprint, keyring.address == wallet.address else {
            throw try mismatch(of: keyring, with: wallet)
        }
        if let scheme, let own = wallet.scheme, scheme != own {
            throw Failure.failedDrill(
                "the backup has the right secret, but its paths (\(scheme.summary)) are not those of", wallet)
        }
        guard !wallet.isBackedUp else { return }
        try note("Checked a backup of the wallet \(wallet.name)", about: wallet, isBackup: true)
    }

    private func mismatch(of copy: Keyring, with wallet: Wallet) throws -> Failure {
        if try copy.secret.matches(secret(of: wallet)) {
            return .failedDrill("the words are right, but the passphrase does not give", wallet)
        }
        if copy.address == wallet.address { return .failedDrill("the backup holds only the first key of", wallet) }
        let hint: Remedy = "Shares that were imported with a passphrase need it here too: add \(option: "passphrase"). "
        return .failedDrill(
            "the backup does not give", wallet, hint: copy.kind == .shares && wallet.kind == .shares ? hint : "")
    }
}

extension Failure {
    fileprivate static func failedDrill(_ problem: String, _ wallet: Wallet, hint: Remedy = "") -> Failure {
        Failure(
            .mismatch, "\(problem) the wallet \(wallet.name.quoted)",
            next: hint + "Check it again; if it is wrong, make a new one now with \(signer: "wallet export")")
    }
}
