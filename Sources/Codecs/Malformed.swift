import Failures

extension Failure {
    /// Reports data from a program that does not follow its format.
    public static func malformed(_ cause: String) -> Failure {
        Failure(.malformed, cause, next: "Get a fresh copy from the program that made it, or correct it")
    }

    public static func newerVersion(_ version: some BinaryInteger, of format: String) -> Failure {
        Failure(
            .newerVersion, "version \(version) of \(format) is newer than this program reads",
            next: "Install a newer coldpair on this machine")
    }
}
