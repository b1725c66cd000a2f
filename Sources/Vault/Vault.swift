import Codecs
import Failures
import Keys
import Platform

/// A vault is an unlocked home. Its snapshot is authentic, and it is the only way to a secret, a change or a signature.
package final class Vault {
    package private(set) var snapshot: Snapshot
    private(set) var key: DerivedKey
    private var password: Secret

    package var manifest: Manifest { snapshot.manifest }
    var home: Home { snapshot.home }

    package init(unlocking snapshot: Snapshot, password: Secret) throws {
        key = try snapshot.manifest.derivation.derive(from: password)
        self.snapshot = snapshot
        self.password = password
        try snapshot.authenticate(with: key, from: password)
        try home.lockedForReading {
            try catchUp()
            if !home.isReadOnly { home.settleOrWarn(manifest) }
        }
    }

    /// Starts a new vault, which is not written to disk until its first change.
    package init(startingIn home: Home, password: Secret, cost: ScryptCost) throws {
        key = try Self.freshKey(from: password, cost: cost)
        self.password = password
        snapshot = Snapshot(
            home: home, manifest: try Manifest(derivation: key.derivation), sealedManifest: [], walletFiles: [:],
            journal: Journal())
    }

    /// Rewrites every wallet file and the manifest under a new salt, as one change. A nil `cost` keeps the present one.
    package func changePassword(to newPassword: Secret, cost: ScryptCost?) throws {
        let newKey: DerivedKey = try Self.freshKey(from: newPassword, cost: cost ?? key.derivation.cost)
        try change { pending in
            pending.key = newKey
            for wallet in manifest.wallets { try pending.put(wallet, holding: secret(of: wallet)) }
            pending.record(.password, "Changed the password")
        }
        key = newKey
        password = newPassword
    }

    /// Has `edit` amend the newest state, and commits that. The lock is held, so `edit` must ask nothing.
    func change(_ edit: (inout PendingChange) throws -> Void) throws {
        try home.locked {
            try catchUp()
            var pending = PendingChange(from: snapshot, key: key)
            try edit(&pending)
            guard pending.hasEntries else { return }
            try home.settle(manifest)
            snapshot = try pending.commit()
        }
    }

    func secret(of wallet: Wallet) throws -> WalletSecret {
        guard let file = snapshot.walletFiles[wallet.file] else { throw wallet.isGone }
        return try Keystore(json: JSON(parsing: file)).decrypt(with: key)
    }

    static func freshKey(from password: Secret, cost: ScryptCost) throws -> DerivedKey {
        guard password.count > 0 else {
            throw Failure(.usage, "the new password is empty", next: "Choose one of several random words")
        }
        return try KeyDerivation.fresh(cost).derive(from: password)
    }

    /// Takes in what another signer has committed meanwhile. The caller holds the lock.
    private func catchUp() throws {
        let onDisk: Bytes = try Files.content(of: home.manifest) ?? []
        guard onDisk != snapshot.sealedManifest else { return }
        let newer: Snapshot = try home.read()
        let derivation: KeyDerivation = newer.manifest.derivation
        let newerKey: DerivedKey = derivation == key.derivation ? key : try derivation.derive(from: password)
        try newer.authenticate(with: newerKey, from: password)
        guard newer.manifest.counter > manifest.counter else {
            throw Failure.damaged(home.manifest, "was replaced by an older one while this command ran")
        }
        snapshot = newer
        key = newerKey
    }
}

extension Snapshot {
    func authenticate(with key: DerivedKey, from password: Secret) throws {
        guard try !Manifest.isAuthentic(sealedManifest, under: key) else { return }
        let isRightPassword =
            try Manifest.passesPasswordCheck(sealedManifest, under: key) || opensAWallet(key, password)
        guard isRightPassword else { throw Failure.wrongVaultPassword }
        throw Failure.damaged(home.manifest, "was edited: the password is right, but the file fails its check")
    }

    /// Tries the password on a wallet file, in case the manifest's salt or password check was edited.
    private func opensAWallet(_ key: DerivedKey, _ password: Secret) throws -> Bool {
        guard let file = walletFiles.values.first else { return false }
        do {
            let keystore = try Keystore(json: JSON(parsing: file))
            let isSameKey: Bool = keystore.derivation == key.derivation
            _ = try isSameKey ? keystore.decrypt(with: key) : KeystoreOpener(password: password).open(keystore)
            return true
        } catch let failure as Failure where failure.code == .wrongPassword {
            return false
        }
    }
}

extension KeyDerivation {
    var cost: ScryptCost { if case .scrypt(let cost, _) = self { cost } else { .standard } }
}

extension Failure {
    static let wrongVaultPassword = Failure(
        .wrongPassword, "the password is wrong", next: "Try again; check Caps Lock and the keyboard's layout")
}
