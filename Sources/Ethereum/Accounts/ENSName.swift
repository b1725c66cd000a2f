import Codecs
import Failures

/// An ENS name in its normal form. Only ASCII is taken, where ENSIP-15 needs no tables and no letter imitates another
/// script's.
public struct ENSName: Hashable, Sendable, CustomStringConvertible {
    private let labels: [String]

    /// Whether the text is meant as one: it has no space, and ends in a dot and letters.
    public static func looksLike(_ text: String) -> Bool {
        guard let dot = text.lastIndex(of: "."), !text.contains(where: { $0.isWhitespace || $0 == "@" }) else {
            return false
        }
        let ending: Substring = text[dot...].dropFirst()
        return ending.count >= 2 && ending.allSatisfy(\.isLetter)
    }

    public init(parsing text: String) throws {
        // This comes before the lower-casing, which turns the Kelvin sign into a k.
        guard text.unicodeScalars.allSatisfy(\.isASCII) else {
            throw Failure(
                .unsupported, "the ENS name \(text.quoted) has a character outside ASCII, which could imitate another",
                next: "Ask its owner for the address")
        }
        labels = text.lowercased().split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        guard labels.allSatisfy(Self.isValid) else {
            throw Failure(.badAddress, "\(text.quoted) is not a valid ENS name", next: "Check its spelling")
        }
    }

    public var description: String { labels.joined(separator: ".") }

    /// The namehash of ENSIP-1.
    public var namehash: Hash {
        labels.reversed().reduce(Hash(word: 0)) { Hash(keccak: $0.bytes + Hash(keccak: Bytes($1.utf8)).bytes) }
    }

    /// Each label after its length, and then a zero.
    public var dnsEncoded: Bytes { labels.flatMap { [UInt8(clamping: $0.utf8.count)] + $0.utf8 } + [0] }

    private static func isValid(_ label: String) -> Bool {
        let isPlain: Bool = label.drop { $0 == "_" }.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "$" }
        // Two hyphens in third and fourth place mark Punycode.
        return isPlain && (1...255).contains(label.count) && !label.dropFirst(2).hasPrefix("--")
    }
}
