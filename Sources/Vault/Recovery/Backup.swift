import Codecs
import Failures
import Keys
import Platform

/// A backup is a whole home, decrypted from one file and authenticated.
package struct Backup {
    private let snapshot: Snapshot
    private let key: DerivedKey

    package var manifest: Manifest { snapshot.manifest }

    /// `home` is where `restore` would put the backup.
    package init(opening box: SealedBox, password: Secret, for home: Home) throws {
        key = try box.derivation.derive(from: password)
        snapshot = try Snapshot(packed: box.open(with: key), in: home)
        try snapshot.authenticate(with: key, from: password)
    }

    /// Returns the wallets that the home lists and the backup lacks, or nil if the home's manifest cannot be read. The
    /// list is not authenticated, since the home may have another password.
    package func walletsLeaving() throws -> [Wallet]? {
        let home: Home = snapshot.home
        guard try !home.isEmpty() else { return [] }
        do {
            return try Manifest(sealed: Files.content(of: home.manifest) ?? [], at: home.manifest).wallets.filter {
                wallet in !manifest.wallets.contains(where: wallet.hasSameKeys)
            }
        } catch let failure as Failure where failure.code == .vaultDamaged {
            return nil
        }
    }

    /// Makes the backup the home's state, and tells where the former state was put, if there was one.
    package func restore() throws -> String? {
        var pending = PendingChange(from: snapshot, key: key)
        // What was signed after the backup was made is not in its journal.
        pending.manifest.spending = Spending(isUnknown: true)
        pending.record(.restore, "Restored a backup that was made at counter \(manifest.counter)")
        return try snapshot.home.locked { try snapshot.home.replace(with: pending, reason: .restore) }
    }
}

extension Vault {
    /// Writes the home under the vault's password.
    package func backUp(to path: String, replacing: Bool) throws {
        try snapshot.backUp(to: path, under: key, replacing: replacing)
    }
}

extension SealedBox {
    package init(readingFile path: String) throws {
        let content: Bytes = try Files.content(of: path) ?? Files.read(path)
        self = try withContext(path.escaped) { try SealedBox(parsing: content) }
    }
}

extension Snapshot {
    /// Writes a backup, and reads the file back.
    func backUp(to path: String, under key: DerivedKey, replacing: Bool) throws {
        let content: Bytes = packed
        try Files.write(SealedBox.seal(content, under: key), to: path, access: .owner, replacing: replacing)
        guard try SealedBox(readingFile: path).open(with: key) == content else {
            throw Failure(.disk, "\(path.escaped) does not read back as written", next: "Use another disk")
        }
    }

    /// A backup's plaintext is the manifest, the wallet files in the manifest's order, and the journal.
    fileprivate var packed: Bytes {
        let files: [CBOR] = manifest.wallets.map { .bytes(walletFiles[$0.file] ?? []) }
        return CBOR.array([.bytes(sealedManifest), .array(files), .bytes(journal.bytes)]).encoded
    }

    fileprivate init(packed: Bytes, in home: Home) throws {
        let parts: [CBOR] = try CBOR(parsing: packed).items(exactly: 3)
        let manifest = try Manifest(sealed: parts[0].bytes(), at: "the backup's manifest")
        let contents: [Bytes] = try parts[1].items(exactly: manifest.wallets.count).map { try $0.bytes() }
        guard try zip(manifest.wallets, contents).allSatisfy({ try $0.matches($1) }) else {
            throw Failure.malformed("the backup's wallet files are not those that its manifest lists")
        }
        self.init(
            home: home, manifest: manifest, sealedManifest: try parts[0].bytes(),
            walletFiles: Dictionary(zip(manifest.wallets.map(\.file), contents)) { $1 },
            journal: try Journal(parts[2].bytes(), endingAt: manifest.journal, at: "the backup's journal"))
    }
}
