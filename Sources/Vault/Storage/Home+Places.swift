import Failures
import Platform

extension Home {
    /// Refuses a path for a backup if the file would be lost together with the home.
    package func checkBackup(at path: String) throws {
        let own: [String] = [Files.folder(of: folder), folder, keystore, staging].map(Files.resolved)
        guard Files.lineage(of: path).contains(where: own.contains) else { return }
        throw Failure(
            .usage, "\(path.escaped) lies in the signer's home, so it is no backup",
            next: "Copy it to another disk, and check that copy")
    }
}
