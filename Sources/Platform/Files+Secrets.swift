import CLinux
import Failures
import Glibc

extension Files {
    /// Works like `write`, but a kill leaves no hidden copy. The file has no name until it is whole. Where it must have
    /// one first (on FAT, or to replace a file), that is a name which a person will see beside `path`.
    package static func writeSecret(_ path: String, replacing: Bool, fill: (Descriptor) throws -> Void) throws {
        let temporary: String = "\(path).unfinished-\(UInt32.random(in: 0...UInt32.max))"
        guard let file = unnamedFile(beside: path) else {
            return try write(path, through: temporary, access: .owner, replacing: replacing, fill: fill)
        }
        try fill(file)
        try file.flush()
        if link(file, as: path) { return try flushFolder(of: path) }
        guard errno == EEXIST, link(file, as: temporary) else { throw Failure.disk("write", path) }
        do {
            try move(temporary, to: path, replacing: replacing)
        } catch {
            unlink(temporary)
            throw error
        }
    }

    /// Returns nil if the file system has no unnamed files, or there is no /proc to name one through.
    private static func unnamedFile(beside path: String) -> Descriptor? {
        guard kind(of: "/proc/self/fd") == .folder else { return nil }
        let number: Int32 = coldpair_open_unnamed(folder(of: path), Access.owner.rawValue)
        return number >= 0 ? Descriptor(owning: number, name: path) : nil
    }

    private static func link(_ file: Descriptor, as path: String) -> Bool {
        withExtendedLifetime(file) {
            linkat(AT_FDCWD, "/proc/self/fd/\(file.number)", AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0
        }
    }
}
