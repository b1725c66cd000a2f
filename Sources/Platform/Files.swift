import CLinux
import Failures
import Glibc

/// Writes files so that each is whole or absent, whenever the power goes.
package enum Files {
    package enum Access: mode_t {
        case owner = 0o600
        /// Everyone may read and write, as far as the umask allows.
        case everyone = 0o666
    }

    package enum Kind {
        case file
        case folder
        case other
    }

    /// Returns nil if nothing is at the path.
    package static func kind(of path: String) -> Kind? {
        var status = stat()
        guard stat(path, &status) == 0 else { return errno == ENOENT || errno == ENOTDIR ? nil : .other }
        switch status.st_mode & S_IFMT {
        case S_IFREG: return .file
        case S_IFDIR: return .folder
        default: return .other
        }
    }

    package static func read(_ path: String) throws -> [UInt8] {
        try Descriptor(reading: path).readToEnd()
    }

    /// Fails as `write` would, before any work has been done for it.
    package static func checkWritable(_ path: String, replacing: Bool) throws {
        switch kind(of: path) {
        case nil: break
        case .file: if !replacing { throw alreadyThere(path) }
        case .folder, .other: throw Failure(.usage, "\(path.escaped) is not a plain file", next: "Name a file to write")
        }
        guard access(folder(of: path) + "/.", W_OK | X_OK) == 0 else { throw Failure.disk("write", path) }
    }

    /// Has `fill` write a temporary file, flushes it, and only then gives it its name.
    package static func write(
        _ path: String, access: Access, replacing: Bool, fill: (Descriptor) throws -> Void
    ) throws {
        let temporary: String = "\(folder(of: path))/\(temporaryPrefix)\(UInt64.random(in: 0...UInt64.max))"
        try write(path, through: temporary, access: access, replacing: replacing, fill: fill)
    }

    package static func write(
        _ path: String, through temporary: String, access: Access, replacing: Bool, fill: (Descriptor) throws -> Void
    ) throws {
        let file = try Descriptor(writing: temporary, flags: O_WRONLY | O_CREAT | O_EXCL, mode: access.rawValue)
        do {
            try fill(file)
            try file.flush()
            try move(temporary, to: path, replacing: replacing)
        } catch {
            unlink(temporary)
            throw error
        }
    }

    package static func write(_ bytes: [UInt8], to path: String, access: Access, replacing: Bool) throws {
        try write(path, access: access, replacing: replacing) { try $0.write(bytes) }
    }

    /// A file that a killed `write` leaves behind has this prefix.
    package static let temporaryPrefix: String = ".coldpair-"

    package static func move(_ source: String, to target: String, replacing: Bool) throws {
        var status: Int32 = replacing ? rename(source, target) : coldpair_rename_without_replacing(source, target)
        if status != 0, errno == EINVAL || errno == ENOSYS {
            // This file system cannot refuse to overwrite, so we look first.
            guard kind(of: target) == nil else { throw alreadyThere(target) }
            status = rename(source, target)
        }
        guard status == 0 else { throw errno == EEXIST ? alreadyThere(target) : Failure.disk("write", target) }
        try flushFolder(of: target)
        if folder(of: source) != folder(of: target) { try flushFolder(of: source) }
    }

    package static func remove(_ path: String) throws {
        guard Glibc.remove(path) == 0 else { throw Failure.disk("remove", path) }
        try flushFolder(of: path)
    }

    /// Creates the folder and those above it, open to this user alone.
    package static func createFolder(_ path: String) throws {
        guard kind(of: path) != .folder else { return }
        if kind(of: folder(of: path)) == nil { try createFolder(folder(of: path)) }
        guard mkdir(path, 0o700) == 0 || kind(of: path) == .folder else { throw Failure.disk("create", path) }
        try flushFolder(of: path)
    }

    /// The names in a folder, sorted. A folder that is not there has none.
    package static func names(in path: String) throws -> [String] {
        guard kind(of: path) != nil else { return [] }
        guard let folder = opendir(path) else { throw Failure.unreadable(path) }
        defer { closedir(folder) }
        var names: [String] = []
        errno = 0
        while let entry = readdir(folder) {
            let nameOffset: Int = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
            names.append(String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)))
            errno = 0
        }
        guard errno == 0 else { throw Failure.unreadable(path) }
        return names.filter { $0 != "." && $0 != ".." }.sorted()
    }

    /// The plain files in a folder that are not hidden, as paths.
    package static func visibleFiles(in path: String) throws -> [String] {
        try names(in: path).filter { !$0.hasPrefix(".") }.map { "\(path)/\($0)" }.filter { kind(of: $0) == .file }
    }

    package static func folder(of path: String) -> String {
        guard let slash = path.utf8.dropLast().lastIndex(of: UInt8(ascii: "/")) else { return "." }
        return slash == path.startIndex ? "/" : String(Substring(path.utf8[..<slash]))
    }

    static func flushFolder(of path: String) throws {
        try Descriptor(writing: folder(of: path), flags: O_RDONLY | O_DIRECTORY).flush()
    }

    private static func alreadyThere(_ path: String) -> Failure {
        Failure(
            .exists, "\(path.escaped) is already there",
            next: "Choose another name, or add \(option: "force") to replace it")
    }
}
