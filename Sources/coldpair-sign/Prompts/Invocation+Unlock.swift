import Failures
import Keys
import Platform
import Terminal
import Vault

extension Option {
    static let passwordFile = Option("--password-file", "F", help: "Read the vault's password from a file")
    static let passphraseFile = Option("--passphrase-file", "F", help: "Read the wallet's passphrase from a file")
    static let passphrase = Option(
        "--passphrase", help: "Ask for a passphrase, without which the words give other keys")
    static let lightKDF = Option(
        "--light-kdf", help: "Make a new password quick to check, and to guess: for small boards and tests")
}

extension Invocation {
    private static let shortPassword: Int = 12

    func signerHome() throws -> Home { Home(under: try home(), warn: console.warn) }

    /// The cost that was asked for, if any.
    var chosenCost: ScryptCost? { has(.lightKDF) ? .light : nil }

    func unlock(_ snapshot: Snapshot) throws -> Vault {
        try warnOfExposure()
        return try open(snapshot)
    }

    private func open(_ snapshot: Snapshot) throws -> Vault {
        let vault = try Vault(unlocking: snapshot, password: vaultPassword())
        console.note("Unlocked. The vault's counter is \(vault.manifest.counter).")
        return vault
    }

    /// The first wallet sets the password. The caller has warned of exposure, before it asked for any secret.
    func unlockOrStart(_ snapshot: Snapshot?) throws -> Vault {
        if let snapshot { return try open(snapshot) }
        let password: Secret = try newPassword("a password for the new vault", from: .passwordFile)
        return try Vault(startingIn: signerHome(), password: password, cost: chosenCost ?? .standard)
    }

    /// Passes the wallet's record to `before` ahead of the password prompt, then unlocks the vault that vouches for it.
    func unlock(wallet name: String, before: (Wallet) throws -> Void = { _ in }) throws -> (Vault, Wallet) {
        let snapshot: Snapshot = try signerHome().requiredSnapshot()
        let wallet: Wallet = try snapshot.manifest.wallet(named: name)
        try before(wallet)
        return (try unlock(snapshot), wallet)
    }

    /// Commands that only show need no password. If they are given one, the snapshot is authenticated.
    func snapshotToShow() throws -> Snapshot? {
        guard let snapshot = try signerHome().snapshot() else { return nil }
        return has(.passwordFile) ? try unlock(snapshot).snapshot : snapshot
    }

    func vaultPassword() throws -> Secret { try secret("the vault's password", from: .passwordFile) }

    func newPassword(_ name: String, from option: Option) throws -> Secret {
        let password: Secret = try newSecret(name, from: option)
        if (1..<Self.shortPassword).contains(password.count) {
            console.warn("the password is short. Whoever copies the files can try guesses without limit.")
        }
        return password
    }

    func passphrase(ofWallet name: String) throws -> Secret {
        try secret("the passphrase of \(name)", from: .passphraseFile)
    }

    /// Gets the passphrase of a wallet that is being added. Returns nil unless the person has said that there is one.
    func newPassphrase() throws -> Secret? {
        guard has(.passphrase) || has(.passphraseFile) else { return nil }
        let passphrase: Secret = try newSecret("the wallet's passphrase", from: .passphraseFile)
        guard passphrase.count > 0 else {
            throw Failure(.usage, "the passphrase is empty", next: "Give one, or leave the option out to have none")
        }
        return passphrase
    }

    func warnOfExposure() throws {
        for exposure in try Exposure.current() + Exposure.ofMemory() { console.warn(exposure.message) }
    }
}
