import Failures

extension Failure {
    /// The MAC cannot tell a wrong password from a change to the salt, the cost or the ciphertext.
    static let wrongKeystorePassword = Failure(
        .wrongPassword, "the password does not open the keystore",
        next: "Try again; if the password is surely right, the file is damaged, so use another copy")

    /// The MAC passed, which proves the password.
    static func damagedKeystore(_ code: FailureCode, _ problem: String) -> Failure {
        Failure(code, "the password is right, but the keystore is damaged: \(problem)", next: "Use another copy of it")
    }

    static func unsupportedKeystore(_ feature: String) -> Failure {
        Failure(
            .unsupported, "coldpair does not read \(feature)",
            next: "Export the key or the words from the program that made the file")
    }
}
