import Codecs
import Failures
import Glibc
import Platform

/// A home is the signer's folder. It knows the path of each file in it.
package struct Home {
    package let folder: String
    /// This is called with trouble that does not stop the command.
    let warn: (String) -> Void

    package init(under root: String, warn: @escaping (String) -> Void) {
        folder = "\(root)/sign"
        self.warn = warn
    }

    var manifest: String { "\(folder)/manifest.json" }
    var journal: String { "\(folder)/journal" }
    var keystore: String { "\(folder)/keystore" }
    var staging: String { "\(folder)/staging" }
    private var lock: String { "\(folder)/lock" }
    var stagedJournal: String { "\(staging)/journal" }

    func kept(_ file: String) -> String { "\(keystore)/\(file)" }
    func staged(_ file: String) -> String { "\(staging)/\(file)" }

    /// Folders and hidden files do not count: desktops leave their own anywhere.
    func keystoreFiles() throws -> [String] {
        try Files.names(in: keystore).filter { !$0.hasPrefix(".") && Files.kind(of: kept($0)) != .folder }
    }

    /// Whether no vault was ever committed here. The backup from before an upgrade shows that one was, and may be all
    /// that is left of its keys.
    package func isEmpty() throws -> Bool {
        try [manifest, journal, upgradeBackup].allSatisfy { Files.kind(of: $0) == nil } && keystoreFiles().isEmpty
    }

    /// Runs `body` while other signers are locked out. `body` must not wait for a person.
    func locked<Result>(_ body: () throws -> Result) throws -> Result {
        try Files.createFolder(folder)
        guard !isReadOnly else {
            throw Failure(
                .disk, "the vault in \(folder.escaped) is read-only",
                next:
                    "To sign or to change it, copy the home to a disk that can be written, and give that as \(option: "home")"
            )
        }
        return try FileLock.holding(lock, body)
    }

    /// Works like `locked` for a `body` that needs to write nothing, so that a vault on read-only media opens.
    func lockedForReading<Result>(_ body: () throws -> Result) throws -> Result {
        guard isReadOnly else { return try locked(body) }
        // Another user or mount may still write here, and would have made the lock's file.
        guard Files.kind(of: lock) == .file else { return try body() }
        return try withExtendedLifetime(FileLock(Descriptor(reading: lock)), body)
    }

    var isReadOnly: Bool { [folder, lock].contains { Files.kind(of: $0) != nil && access($0, W_OK) != 0 } }
}

extension Files {
    /// Returns nil if no file is there. The size is not capped: a journal outgrows the limit on outside input.
    static func content(of path: String) throws -> Bytes? {
        guard kind(of: path) == .file else { return nil }
        let file = try Descriptor(reading: path)
        var bytes: Bytes = try file.read(upTo: file.size ?? 0)
        while try file.readMore(into: &bytes) {}
        return bytes
    }
}

extension Failure {
    static func damaged(_ path: String, _ problem: String) -> Failure {
        Failure(
            .vaultDamaged, "\(path.escaped) \(problem)",
            next: "Put the right file back, or run \(signer: "repair") or \(signer: "restore")")
    }
}
