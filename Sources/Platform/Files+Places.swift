import Glibc

extension Files {
    /// The absolute path with no link, `.` or `..`, as far as it exists.
    package static func resolved(_ path: String) -> String {
        if let real = realpath(path, nil) {
            defer { free(real) }
            return String(cString: real)
        }
        guard folder(of: path) != path, let name = path.utf8.split(separator: UInt8(ascii: "/")).last else {
            return path
        }
        let parent: String = resolved(folder(of: path))
        return "\(parent == "/" ? "" : parent)/\(Substring(name))"
    }

    /// Returns the resolved path, and each folder above it.
    package static func lineage(of path: String) -> [String] {
        Array(sequence(first: resolved(path)) { $0 == "/" || $0 == "." ? nil : folder(of: $0) })
    }
}
