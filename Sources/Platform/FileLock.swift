import CLinux
import Failures
import Glibc

/// Keeps other coldpair commands out until it is released. The kernel releases it if the process dies.
package final class FileLock {
    package static let patienceSeconds: Int = 60

    private let file: Descriptor

    package convenience init(at path: String) throws {
        try self.init(Descriptor(writing: path, flags: O_RDWR | O_CREAT))
    }

    /// The file need not be open for writing.
    package init(_ file: Descriptor) throws {
        self.file = file
        let path: String = file.name
        let deadline: Int = Clock.monotonicMilliseconds + 1000 * Self.patienceSeconds
        while flock(file.number, LOCK_EX | LOCK_NB) != 0 {
            guard errno == EWOULDBLOCK || errno == EINTR else { throw Failure.disk("lock", path) }
            guard Clock.monotonicMilliseconds < deadline else {
                throw Failure(
                    .locked, "another coldpair command has held \(path.escaped) for \(Self.patienceSeconds) seconds",
                    next: "Let it finish, then try again")
            }
            Clock.sleep(milliseconds: 20)
        }
    }

    package static func holding<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        try withExtendedLifetime(FileLock(at: path), body)
    }
}
