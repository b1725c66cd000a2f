import Ethereum
import Failures

/// What a person may call a wallet, a contact or a token. Names show beside addresses in a review.
package enum Name {
    private static let longest: Int = 64

    package static func check(_ name: String, of thing: String) throws {
        guard let problem = problem(with: name) else { return }
        throw Failure(.usage, "the \(thing)'s name \(problem)", next: "Choose another")
    }

    // The name is never quoted: it may be a key that was pasted in the wrong place.
    static func problem(with name: String) -> String? {
        if name.isEmpty { return "is empty" }
        if name.unicodeScalars.count > longest { return "is longer than \(longest) characters" }
        if name != name.trimmed { return "starts or ends with a space" }
        if !name.unicodeScalars.allSatisfy(\.isSafeToShow) { return "holds an invisible character" }
        if looksSecret(name) { return "looks like a private key or a wallet's words" }
        return name.utf8.count >= 40 && Address.isMeant(by: name) ? "looks like an address" : nil
    }

    private static func looksSecret(_ name: String) -> Bool {
        name.split { !$0.isHexDigit }.contains { $0.count > 40 } || name.split(separator: " ").count >= 12
    }
}
