import Keys
import Platform

// The change that raises a vault's version first leaves a backup that the older release can restore. It is a backup
// and not a home, so that the way back goes through `restore`, which counts every budget as spent.
extension Home {
    var upgradeBackup: String { "\(folder)/before-upgrade.backup" }

    func keepBeforeUpgrade(_ snapshot: Snapshot, under key: DerivedKey) throws {
        try snapshot.backUp(to: upgradeBackup, under: key, replacing: true)
    }

    /// The backup must not outlive a password or a wallet that the person has given up.
    func removeUpgradeBackup() throws {
        if Files.kind(of: upgradeBackup) != nil { try Files.remove(upgradeBackup) }
    }
}
