import Codecs
import Failures
import Platform

/// A snapshot is the home's files at one moment, checked against the manifest. Only an unlock tells whether the
/// manifest itself is authentic.
package struct Snapshot {
    let home: Home
    package let manifest: Manifest
    let sealedManifest: Bytes
    /// The wallet files are keyed by file name.
    let walletFiles: [String: Bytes]
    package let journal: Journal
}

extension Home {
    /// Returns nil if there is no vault yet.
    package func snapshot() throws -> Snapshot? {
        try isEmpty() ? nil : lockedForReading(read)
    }

    package func requiredSnapshot() throws -> Snapshot {
        guard let snapshot = try snapshot() else { throw noVault }
        return snapshot
    }

    package var noVault: Failure {
        Failure(
            .notFound, "there is no vault in \(folder.escaped)",
            next:
                "Start one with \(signer: "wallet create") or \(command: "wallet import"), or give another \(option: "home")"
        )
    }

    /// The caller holds the lock.
    func read() throws -> Snapshot {
        guard let sealed = try Files.content(of: manifest) else { throw Failure.damaged(manifest, "is missing") }
        let manifest = try Manifest(sealed: sealed, at: manifest)
        let files: [(String, Bytes)] = try manifest.wallets.map { ($0.file, try file(of: $0)) }
        if let stranger = try keystoreFiles().first(where: { name in !files.contains { $0.0 == name } }) {
            throw Failure(
                .vaultDamaged, "\(kept(stranger).escaped) is not listed in \(self.manifest.escaped)",
                next: "If you put it there, move it out and use \(signer: "wallet import"). If not, the manifest "
                    + "is an older one: put the right one back, or run \(signer: "repair")")
        }
        return Snapshot(
            home: self, manifest: manifest, sealedManifest: sealed, walletFiles: Dictionary(files) { $1 },
            journal: try Journal(journalBytes(for: manifest.journal), endingAt: manifest.journal, at: journal))
    }

    func journalBytes(for head: Journal.Head) throws -> Bytes {
        let settled: Bytes = try Files.content(of: journal) ?? []
        guard let end = try stagedJournalEnd(for: head) else { return settled }
        return settled.prefix(head.size - end.count) + end
    }

    private func file(of wallet: Wallet) throws -> Bytes {
        let kept: Bytes? = try Files.content(of: kept(wallet.file))
        if let kept, try wallet.matches(kept) { return kept }
        if let staged = try Files.content(of: staged(wallet.file)), try wallet.matches(staged) { return staged }
        let problem: String = kept == nil ? "is missing" : "does not match manifest.json: one was edited, or is older"
        throw Failure.damaged(self.kept(wallet.file), "(the wallet \(wallet.name.quoted)) \(problem)")
    }
}
