import Codecs
import Keys
import Platform

/// Collects the vault's next state until it is committed. Every change is journalled, so that an older manifest cannot
/// be put back unnoticed.
struct PendingChange {
    var manifest: Manifest
    /// This key seals the manifest, and each wallet file that `put` writes.
    var key: DerivedKey
    private let base: Snapshot
    private var newFiles: [String: Bytes] = [:]
    /// The entries are kept encoded, which for a signature takes a fraction of the memory.
    private var entries: [Bytes] = []
    private var entriesFitVersion1: Bool = true
    private let time: UInt64 = Clock.now

    init(from base: Snapshot, key: DerivedKey) {
        self.base = base
        self.key = key
        manifest = base.manifest
    }

    var hasEntries: Bool { !entries.isEmpty }

    mutating func record(_ action: JournalEntry.Action, _ text: String) {
        entries.append(JournalEntry(time: time, event: .change(action, text)).cbor.encoded)
        if !action.fitsVersion1 { entriesFitVersion1 = false }
    }

    /// Takes encoded entries. Release 0.1.0 reads no signature that is made now, since each keeps its request.
    mutating func record(signatures: [Bytes]) {
        entries += signatures
        entriesFitVersion1 = false
    }

    /// Adds the wallet or replaces it, with a newly written file.
    mutating func put(_ wallet: Wallet, holding secret: WalletSecret) throws {
        var wallet: Wallet = wallet
        newFiles[wallet.file] = try wallet.seal(secret, under: key)
        if let place = manifest.wallets.firstIndex(where: { $0.id == wallet.id }) {
            manifest.wallets[place] = wallet
        } else {
            manifest.wallets.append(wallet)
        }
    }

    /// With `whole`, every file is written, so the home need not hold the state that this change started from. The
    /// caller holds the lock.
    func commit(whole: Bool = false) throws -> Snapshot {
        var journal: Journal = base.journal
        let records: Bytes = try journal.append(encoded: entries)
        var next: Manifest = manifest
        next.counter += 1
        next.derivation = key.derivation
        next.journal = try journal.head()
        next.raiseVersion(entriesFitVersion1: entriesFitVersion1)
        let listed = Set(next.wallets.map(\.file))
        let files: [String: Bytes] = base.walletFiles.merging(newFiles) { $1 }.filter { listed.contains($0.key) }
        let isWhole: Bool = whole || base.journal.count == 0
        // A file that somebody has put in meanwhile is not ours to delete, unless the home was copied aside.
        let former: [String] = try base.home.keystoreFiles().filter { whole || base.walletFiles[$0] != nil }
        let change = Change(
            manifest: next, sealedManifest: try next.sealed(with: key), walletFiles: isWhole ? files : newFiles,
            droppedFiles: former.filter { !listed.contains($0) },
            journalEnd: isWhole ? journal.bytes : records)
        if isWhole || next.derivation != base.manifest.derivation || !change.droppedFiles.isEmpty {
            try base.home.removeUpgradeBackup()
        } else if next.statedVersion > base.manifest.statedVersion {
            try base.home.keepBeforeUpgrade(base, under: key)
        }
        try base.home.commit(change)
        return Snapshot(
            home: base.home, manifest: next, sealedManifest: change.sealedManifest, walletFiles: files,
            journal: journal)
    }
}
