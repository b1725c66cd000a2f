import Codecs
import Failures

package struct Address: Hashable, Sendable {
    package static let zero = Address(lastBytesOf: Hash(word: 0))

    package let bytes: Bytes

    package init(bytes: Bytes) throws {
        guard bytes.count == 20 else { throw Failure.malformed("an address has 20 bytes, not \(bytes.count)") }
        self.bytes = bytes
    }

    /// Nil unless there are 20 bytes.
    package init?(exactly bytes: Bytes) {
        guard bytes.count == 20 else { return nil }
        self.bytes = bytes
    }

    package init(lastBytesOf hash: Hash) { bytes = Bytes(hash.bytes.suffix(20)) }

    /// The contract that a transaction with no recipient creates.
    package init(createdBy sender: Address, nonce: UInt64) {
        self.init(lastBytesOf: Hash(keccak: RLP.list([.bytes(sender.bytes), RLP(nonce)]).encoded))
    }

    /// An address written in this source.
    package init(constant text: StaticString) {
        guard let bytes = Hex.decode(prefixed: text.description), bytes.count == 20 else {
            preconditionFailure("a built-in address is misspelt")
        }
        self.bytes = bytes
    }

    /// An array would feed the hasher one byte at a time.
    package func hash(into hasher: inout Hasher) { bytes.withUnsafeBytes { hasher.combine(bytes: $0) } }

    /// As the ABI and log topics hold it.
    package var word: Bytes { Bytes(repeating: 0, count: 12) + bytes }

    /// Whether the text is meant as an address rather than a name, though it may be mistyped.
    package static func isMeant(by text: String) -> Bool {
        Hex.digits(afterPrefixOf: text) != nil || Hex.decode(text)?.count == 20
    }
}

extension Address: TextValue {
    /// Mixed case must be the ERC-55 checksum. One case throughout carries no checksum.
    package init(parsing text: String) throws {
        guard let bytes = Hex.decode(prefixed: text), bytes.count == 20 else {
            // Never quoted: a private key pasted here by mistake must not reach a log.
            throw Failure(
                .badAddress, "the address is not 0x and 40 hex digits", next: "Check that all of it was copied")
        }
        self.bytes = bytes
        let digits = Bytes(text.utf8).dropFirst(2)
        let isMixedCase: Bool = digits.contains { $0 >= 0x61 } && digits.contains { (0x41...0x46).contains($0) }
        guard !isMixedCase || digits == checksummedDigits[...] else {
            throw Failure(
                .badChecksum, "the address \(text) fails its checksum, so a character is wrong",
                next: "Copy it again from its owner")
        }
    }

    package var description: String { "0x" + String(decoding: checksummedDigits, as: UTF8.self) }

    /// ERC-55: a letter is raised where the hash of the lower-case digits has its high bit set.
    private var checksummedDigits: Bytes {
        var digits = Bytes(bytes.hex.utf8)
        let hash: Bytes = Hash(keccak: digits).bytes
        for index in digits.indices where !digits[index].isDigit {
            let highBit: UInt8 = index.isMultiple(of: 2) ? 0x80 : 0x08
            if hash[index / 2] & highBit != 0 { digits[index] -= 0x20 }
        }
        return digits
    }
}
