import Codecs
import Ethereum
import Failures
import Keys
import Terminal
import Vault

extension Command {
    static let walletCheck = Command(
        "wallet check", ["NAME"], summary: "Prove that a backup gives the wallet", options: SecretSource.options,
        example: "savings --format mnemonic"
    ) { invocation in
        let source = try SecretSource(invocation)
        if let path = invocation.value(.file) {
            try invocation.signerHome().checkBackup(at: path == "-" ? "/dev/stdin" : path)
        }
        let (vault, wallet) = try invocation.unlock(wallet: invocation.arguments[0])
        let entry: SecretSource.Entry = try invocation.backup(of: wallet, from: source)
        try vault.check(
            wallet, against: entry.secret, passphrase: entry.passphrase,
            scheme: entry.file.map { $0.scheme ?? .standard })
        let shares: Int? = entry.shares?.set.checkedCount
        let json: JSON = ["name": wallet.name, "address": wallet.address, "matches": true, "sharesChecked": shares]
        try invocation.console.result(
            json.omittingNulls,
            saying: "The backup gives the wallet \(wallet.name), first address \(wallet.address)."
                + (shares.map { " Checked \(pluralized($0, "share"))." } ?? ""))
    }
}

extension Invocation {
    private static let miscopied: [FailureCode] = [.badMnemonic, .badKey, .incomplete, .malformed]

    /// A backup that cannot be read as a secret is reported as a failed check, not as bad usage.
    fileprivate func backup(of wallet: Wallet, from source: SecretSource) throws -> SecretSource.Entry {
        do {
            let entry: SecretSource.Entry = try source.read { isNeeded in
                let isWanted: Bool = isNeeded || wallet.hasPassphrase || has(.passphrase) || has(.passphraseFile)
                return isWanted ? try passphrase(ofWallet: wallet.name) : nil
            }
            if let slip = entry.shares?.slip { throw slip }
            return entry
        } catch let failure as Failure where Self.miscopied.contains(failure.code) {
            throw Failure(.mismatch, failure.cause, next: failure.remedy)
        }
    }
}
