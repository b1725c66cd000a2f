import Codecs
import Failures
import Platform

/// Holds the raw, unchecked files of a home that may be damaged.
struct DamagedHome: Equatable {
    struct File: Equatable {
        let path: String
        /// A repair removes or rewrites the file at `path`, and keeps the original here.
        let copyPath: String
        let content: Bytes
        /// A staged file may belong to a change that was never committed.
        let isStaged: Bool
    }

    let sealedManifest: Bytes
    let walletFiles: [File]
    let journal: Bytes

    /// The caller holds the lock.
    init(in home: Home) throws {
        let sealed: Bytes = try Files.content(of: home.manifest) ?? []
        let staged: [String] = try Files.names(in: home.staging).filter { $0.hasPrefix("UTC--") }
        let aside = Home(under: home.nextCopyPath(reason: .repair), warn: home.warn)
        let paths: [(String, String, Bool)] =
            try home.keystoreFiles().map { (home.kept($0), aside.kept($0), false) }
            + staged.map { (home.staged($0), aside.staged($0), true) }
        sealedManifest = sealed
        walletFiles = try paths.compactMap { path, copyPath, isStaged in
            try Files.content(of: path).map { File(path: path, copyPath: copyPath, content: $0, isStaged: isStaged) }
        }
        let head: Journal.Head? = try salvaged { try JSON(parsing: sealed).required("journal") }
        journal = try head.map(home.journalBytes) ?? Files.content(of: home.journal) ?? []
    }

    /// Whether the journal goes on beyond the manifest, to a change of password.
    func changesPassword(after manifest: Manifest?) throws -> Bool {
        guard let manifest, let entries = try salvaged(Journal(salvaging: journal).entries) else { return false }
        return entries.dropFirst(manifest.journal.count).contains { $0.action == .password }
    }
}

/// Returns nil if the data that `read` parses is damaged. A failure of the machine is still thrown, and so is a format
/// from a newer coldpair: neither is a reason to give anything up.
func salvaged<Value>(_ read: () throws -> Value) throws -> Value? {
    do {
        return try read()
    } catch let failure as Failure where failure.code.exitStatus != 1 && failure.code != .newerVersion {
        return nil
    }
}
