import Codecs
import Platform
import Testing

/// An empty folder that goes, with all that is in it, when its last owner does.
package final class TemporaryFolder: Sendable {
    package let path: String

    package init() throws {
        path = "\(Environment.value("TMPDIR") ?? "/tmp")/coldpair-test-\(try Random.bytes(count: 8).hex)"
        try Files.createFolder(path)
    }

    deinit {
        do {
            try Self.remove(path)
        } catch {
            Issue.record(error)
        }
    }

    /// The path of a name inside.
    package subscript(name: String) -> String { "\(path)/\(name)" }

    /// Returns the file's path.
    @discardableResult
    package func write(_ bytes: Bytes, to name: String) throws -> String {
        try Files.createFolder(Files.folder(of: self[name]))
        try Files.write(bytes, to: self[name], access: .owner, replacing: true)
        return self[name]
    }

    @discardableResult
    package func write(_ text: String, to name: String) throws -> String { try write(Bytes(text.utf8), to: name) }

    private static func remove(_ path: String) throws {
        if Files.kind(of: path) == .folder {
            for name in try Files.names(in: path) { try remove("\(path)/\(name)") }
        }
        try Files.remove(path)
    }
}

/// For a test that keeps only paths, where an optimised build could remove the folder too early.
package func withTemporaryFolder<Result>(_ body: (TemporaryFolder) throws -> Result) throws -> Result {
    try withExtendedLifetime(TemporaryFolder(), body)
}
