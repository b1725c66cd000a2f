import Failures
import Platform

extension Home {
    /// Refuses a place for output among a vault's own files, where it would be swept away or replace a wallet.
    package func checkOutput(_ path: String) throws {
        let own: [String] = [folder, keystore, staging].map(Files.resolved)
        // Writing replaces a link, and a person expects it to be followed, so both of its ends count.
        let places: [String] = Files.lineage(of: path) + Files.lineage(of: Files.folder(of: path))
        guard let vault = places.first(where: { own.contains($0) || Self.holdsVault($0) }) else { return }
        throw Failure(
            .usage, "\(path.escaped) lies in \(vault.escaped), which is for a vault's own files",
            next: "Write it somewhere else")
    }

    /// Refuses to take a file for a backup when it would be lost with the home.
    package func checkBackup(at path: String) throws {
        let own: [String] = [Files.folder(of: folder), folder, keystore, staging].map(Files.resolved)
        guard Files.lineage(of: path).contains(where: own.contains) else { return }
        throw Failure(
            .usage, "\(path.escaped) lies in the signer's home, so it is no backup",
            next: "Copy it to another disk, and check that copy")
    }

    /// Another home's `sign/`, or that of one which was put aside.
    private static func holdsVault(_ folder: String) -> Bool {
        ["manifest.json", "journal", "staging"].allSatisfy { Files.kind(of: "\(folder)/\($0)") != nil }
    }
}
