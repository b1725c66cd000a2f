import Ethereum
import Failures

/// What a person may call a wallet, a contact, a token, a network or a batch, in either program.
package enum NameRule {
    private static let maxLength: Int = 100

    package static func check(_ name: String, of noun: String) throws {
        guard let problem = problem(with: name) else { return }
        let remedy: Remedy = isAddress(name) ? "Give the name first, then the address" : "Choose another"
        throw Failure(.usage, "the \(noun)'s name \(problem)", next: remedy)
    }

    /// The problem never quotes the name, which may be a key that was pasted in the wrong place.
    package static func problem(with name: String) -> String? {
        if name.isEmpty { return "is empty" }
        if name.unicodeScalars.count > maxLength { return "is longer than \(maxLength) characters" }
        if name != name.trimmed { return "starts or ends with a space" }
        if !name.unicodeScalars.allSatisfy(\.isSafeToShow) { return "holds an invisible character" }
        if looksSecret(name) { return "looks like a private key or a wallet's words" }
        return isAddress(name) ? "looks like an address" : nil
    }

    /// Whether the text is to be read as an address, and can be no name. A short one such as `0xKim` can be a name.
    package static func isAddress(_ text: String) -> Bool { text.utf8.count >= 40 && Address.looksLike(text) }

    /// Compares as SQLite's NOCASE does: letter case counts only outside ASCII.
    package static func same(_ first: String, _ second: String) -> Bool {
        first.utf8.elementsEqual(second.utf8) { fold($0) == fold($1) }
    }

    /// Two names have one key if they are the `same`.
    package static func key(_ name: String) -> String {
        String(decoding: name.withBytes { $0.map(fold) }, as: UTF8.self)
    }

    package static func taken(_ name: String, by noun: String) -> Failure {
        Failure(
            .exists, "there is already a \(noun) named \(name.quoted)",
            next: "Choose another name, or add \(option: "force") to replace it")
    }

    private static func looksSecret(_ name: String) -> Bool {
        let holdsKey: Bool = name.split { !$0.isHexDigit }.contains { $0.count > 40 }
        return holdsKey || name.split(separator: " ").count >= 12
    }

    private static func fold(_ byte: UInt8) -> UInt8 { (0x41...0x5a).contains(byte) ? byte + 0x20 : byte }
}
