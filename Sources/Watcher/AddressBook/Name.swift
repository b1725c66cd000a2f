import Ethereum
import Failures

/// The rules for what people call their networks, wallets, contacts and batches.
enum Name {
    private static let longest: Int = 100

    static func check(_ name: String, of noun: String) throws {
        guard !name.isEmpty, name.unicodeScalars.count <= longest, name == name.escaped.trimmed else {
            throw Failure(
                .usage, "\(name.quoted) cannot name a \(noun)",
                next: "Use 1 to \(longest) visible characters, with no space at either end")
        }
        // Never quoted: it may be a key that was pasted in the wrong place.
        guard !Address.isMeant(by: name), !Xpub.isMeant(by: name), !PaymentLink.isMeant(by: name) else {
            throw Failure(
                .usage, "a \(noun)'s name cannot look like an address", next: "Give the name first, then the address")
        }
    }

    /// As SQLite's NOCASE compares: letter case counts only outside ASCII.
    static func same(_ first: String, _ second: String) -> Bool {
        first.utf8.elementsEqual(second.utf8) { fold($0) == fold($1) }
    }

    static func taken(_ name: String, by noun: String) -> Failure {
        Failure(
            .exists, "there is already a \(noun) named \(name.quoted)",
            next: "Choose another name, or add --force to replace it")
    }

    private static func fold(_ byte: UInt8) -> UInt8 { (0x41...0x5a).contains(byte) ? byte + 0x20 : byte }
}
