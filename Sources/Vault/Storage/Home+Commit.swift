import Codecs
import Failures
import Glibc
import Platform

/// A change lists everything that one commit writes or deletes.
struct Change {
    let manifest: Manifest
    let sealedManifest: Bytes
    /// New or rewritten wallet files, by name.
    let walletFiles: [String: Bytes]
    /// These files are deleted from `keystore/`.
    let droppedFiles: [String]
    /// The journal ends with these bytes after the change.
    let journalEnd: Bytes
}

// A change is staged, committed by replacing the manifest, and settled. A reader takes each file from wherever it
// matches the manifest, so the vault is whole between any two steps. The caller holds the lock.
extension Home {
    func commit(_ change: Change) throws {
        try stage(change)
        try Files.write(change.sealedManifest, to: manifest, access: .owner, replacing: true)
        settleOrWarn(change.manifest)
    }

    /// Moves what `manifest` lists into place and deletes the rest, so the manifest must be an authenticated one.
    func settle(_ manifest: Manifest) throws {
        for wallet in manifest.wallets where try wallet.matches(Files.content(of: staged(wallet.file))) {
            try Files.move(staged(wallet.file), to: kept(wallet.file), replacing: true)
        }
        if let end = try stagedJournalEnd(for: manifest.journal) {
            try writeJournal(end, at: manifest.journal.size - end.count)
        }
        for name in try Files.names(in: staging) where Files.kind(of: staged(name)) != .folder {
            try Files.remove(staged(name))
        }
        for name in try Files.names(in: folder) where name.hasPrefix(Files.temporaryPrefix) {
            try Files.remove("\(folder)/\(name)")
        }
    }

    /// The vault opens even with files still staged, so a full or read-only disk is no reason to stop.
    func settleOrWarn(_ manifest: Manifest) {
        do {
            try settle(manifest)
        } catch {
            let cause: String = (error as? Failure)?.cause ?? "\(error)"
            warn("the vault is whole, but some of its files stay in \(staging) until the next unlock: \(cause).")
        }
    }

    /// Returns the last bytes of the journal, if they were committed but are still staged.
    func stagedJournalEnd(for head: Journal.Head) throws -> Bytes? {
        guard let end = try Files.content(of: stagedJournal) else { return nil }
        return end.count <= head.size && end.suffix(Journal.linkSize).elementsEqual(head.link.bytes) ? end : nil
    }

    private func stage(_ change: Change) throws {
        try Files.createFolder(keystore)
        try Files.createFolder(staging)
        for name in change.droppedFiles {
            try Files.move(kept(name), to: staged(name), replacing: true)
        }
        for (name, content) in change.walletFiles {
            try Files.write(content, to: staged(name), access: .owner, replacing: true)
            guard try Files.content(of: staged(name)) == content else {
                throw Failure(.disk, "\(staged(name).escaped) does not read back as written", next: "Use another disk")
            }
        }
        try Files.write(change.journalEnd, to: stagedJournal, access: .owner, replacing: true)
    }

    /// Writing the same bytes at the same place again does no harm, so a settling that was cut short can be redone.
    private func writeJournal(_ end: Bytes, at offset: Int) throws {
        let file = try Descriptor(writing: journal, flags: O_WRONLY | O_CREAT)
        guard ftruncate(file.number, offset) == 0, lseek(file.number, offset, SEEK_SET) == offset else {
            throw Failure.system("extend \(journal.escaped)")
        }
        try file.write(end)
        try file.flush()
        // The journal's name must be on disk before the staged copy goes.
        try Descriptor(writing: folder, flags: O_RDONLY | O_DIRECTORY).flush()
    }
}
