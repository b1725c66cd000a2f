import CLinux
import Failures
import Glibc

/// Keeps other coldpair commands out until it is released. The kernel releases it if the process dies.
package final class FileLock {
    package static let patienceSeconds: Int = 60

    private let file: Descriptor

    package init(at path: String) throws {
        file = try Descriptor(writing: path, flags: O_RDWR | O_CREAT)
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
