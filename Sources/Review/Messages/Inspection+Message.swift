import Codecs
import Ethereum
import Failures

extension Inspection {
    func inspect(message: Bytes, kind: String) {
        let text: String? = String(validating: message, as: UTF8.self)
        if Self.isHash(message) {
            say("Sign a bare hash, which may stand for anything.")
            raiseUncountable(
                .blindHash,
                "The message is only a 32-byte hash. It may stand for a transaction that empties an account.")
        } else {
            say(text == nil ? "Sign bytes that are not text." : "Sign the message below.")
        }
        showSigner(as: "Signer")
        show("Kind", "\(kind), \(counted(message.count, "byte"))")
        if let text, !Self.isHash(message) || message.count != 32 {
            show(text: text)
        } else {
            show("Message (hex)", describe(message))
        }
    }

    /// Each line stands behind a bar, so that none can pass for a line of the review.
    func show(text: String) {
        guard keepsText else { return }
        for (index, line) in text.utf8.split(separator: 0x0a, omittingEmptySubsequences: false).enumerated() {
            show(index == 0 ? "Message" : "", "| \(Substring(line))")
        }
    }

    /// A hash in hex, or 32 bytes. Text of that length passes only in so few characters that grinding a hash to look
    /// like it takes some 2^60 tries.
    private static func isHash(_ message: Bytes) -> Bool {
        guard message.count != 32 else {
            return !message.allSatisfy { $0.isLetterOrDigit || " .,:!?'-".utf8.contains($0) }
        }
        return message.count < 80
            && Hex.decode(prefixedOrNot: String(decoding: message, as: UTF8.self).trimmed)?.count == 32
    }

    func inspect(_ data: TypedDataV1) {
        say("Sign a list of values whose meaning is not known here.")
        showSigner(as: "Signer")
        show("Kind", "typed data, version 1, tied to no network or contract")
        for entry in data.entries {
            show("\(entry.name.quoted) (\(entry.type))", all: entry.value)
            checkLikeness(ofAllIn: entry.value)
        }
        raiseUncountable(.unknownTypedData, "What a contract would do with these values is not known here.")
    }
}
