import Glibc

/// Tells whether anything has been stored, at a cost that does not depend on how much there is.
package final class ChangeDetector {
    private let home: String
    /// SQLite counts the commits of other connections only, so this one never writes.
    private var store: Store?
    private var inode: ino_t?
    private var version: Int?

    package init(home: String) { self.home = home }

    /// Whether anything was stored since the last call. The first call returns true.
    package func hasChanged() throws -> Bool {
        // A restore over a damaged database moves the file aside, and an open connection would follow it there.
        if store == nil || currentInode != inode {
            store = try Store(home: home)
            (inode, version) = (currentInode, nil)
        }
        let previous: Int? = version
        version = try store?.database.value("PRAGMA data_version")
        return version != previous
    }

    private var currentInode: ino_t? {
        var status = stat()
        guard let path = store?.database.path, stat(path, &status) == 0 else { return nil }
        return status.st_ino
    }
}
