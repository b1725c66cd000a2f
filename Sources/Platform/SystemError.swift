import Failures
import Glibc

extension Failure {
    /// The last system call's error. `job` completes "could not …".
    package static func system(_ job: @autoclosure () -> String) -> Failure {
        let reason: String = lastSystemError()
        return Failure(.system, "could not \(job()): \(reason)", next: "Remove the cause and try again")
    }

    static func disk(_ job: String, _ path: String) -> Failure {
        let reason: String = lastSystemError()
        return Failure(
            .disk, "could not \(job) \(path.escaped): \(reason)",
            next: "Check the path, its permissions and the free space")
    }

    static func unreadable(_ path: String) -> Failure {
        let reason: String = lastSystemError()
        return Failure(
            .unreadable, "could not read \(path.escaped): \(reason)", next: "Check the path and its permissions")
    }

    private static func lastSystemError() -> String { String(cString: strerror(errno)).lowercased() }
}

package func retryingIfInterrupted<Status: SignedInteger>(_ call: () -> Status) -> Status {
    while true {
        let status: Status = call()
        if status != -1 || errno != EINTR { return status }
    }
}
