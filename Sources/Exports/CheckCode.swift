import Codecs
import Ethereum
import Failures

/// A digest of an export, which a person carries from the signer's screen to the watcher.
///
/// The stick may lie, and a signature in the file would not help: whoever wants to excuse a theft has the key.
package struct CheckCode: Hashable, Sendable, CustomStringConvertible, JSONConvertible {
    private static let size: Int = 16

    private let bytes: Bytes

    /// The digest is of the parsed content, so that line ends and encodings make no difference.
    package init(of export: JSON) { bytes = Bytes(Hash(keccak: export.compact).bytes.prefix(Self.size)) }

    package init(parsing text: String) throws {
        let digits: String = text.lowercased().filter { $0 != "-" && !$0.isWhitespace }
        guard let bytes = Hex.decode(prefixed: "0x" + digits), bytes.count == Self.size else {
            throw Failure(
                .usage, "a check code is eight groups of four hex digits", next: "Type it as the signer has shown it")
        }
        self.bytes = bytes
    }

    package var description: String { bytes.chunks(of: 2).map { Bytes($0).hex }.joined(separator: "-") }
    package var json: JSON { .string(description) }
}
