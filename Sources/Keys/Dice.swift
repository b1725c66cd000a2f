import Codecs
import Ethereum
import Failures
import Platform

package enum Dice {
    /// This many rolls hold 128 bits, and would keep a wallet safe if the kernel's bytes were known.
    package static let enoughRolls: Int = 50

    /// SHA-256 of the kernel's bytes and then the rolls as the digits 1 to 6, which is as strong as the stronger of
    /// the two. To recompute it:
    ///
    ///     { echo KERNEL_HEX | xxd -r -p; printf ROLLS; } | sha256sum
    package static func mix(kernel: Secret, rolls typed: Secret) throws -> Secret {
        try Secret(joining: kernel, rolls(in: typed)).hashed(with: .sha256)
    }

    /// Reads one digit for each roll. Spaces, commas and line breaks between rolls are skipped.
    package static func rolls(in typed: Secret) throws -> Secret {
        let rolls = try Secret(capacity: typed.count)
        try typed.withBytes { text in
            for byte in text where !byte.isSpace && byte != UInt8(ascii: ",") {
                guard "123456".utf8.contains(byte) else { throw bad("roll \(rolls.count + 1) is not 1 to 6") }
                try rolls.append(byte)
            }
        }
        guard rolls.count > 0 else { throw bad("no rolls were given") }
        return rolls
    }

    private static func bad(_ problem: String) -> Failure {
        Failure(.malformed, problem, next: "Type each roll of a six-sided die as one digit")
    }
}
