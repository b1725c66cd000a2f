import Codecs
import Failures

public struct Address: Hashable, Sendable {
    public static let zero = Address(lastBytesOf: Hash(word: 0))

    // The 20 bytes are held as numbers, which unlike an array need no allocation.
    private let low: UInt64
    private let middle: UInt64
    private let high: UInt32

    public init(bytes: Bytes) throws {
        guard let address = Address(exactly: bytes) else {
            throw Failure.malformed("an address has 20 bytes, not \(bytes.count)")
        }
        self = address
    }

    /// Nil unless there are 20 bytes.
    public init?(exactly bytes: Bytes) {
        guard bytes.count == 20, let number = UInt256(bigEndian: bytes) else { return nil }
        self.init(lastBytesOf: Hash(word: number))
    }

    public init(lastBytesOf hash: Hash) {
        high = UInt32(truncatingIfNeeded: hash.number.high)
        middle = UInt64(hash.number.low >> 64)
        low = UInt64(truncatingIfNeeded: hash.number.low)
    }

    /// Computes the address of the contract that a transaction with no recipient creates.
    public init(createdBy sender: Address, nonce: UInt64) {
        self.init(lastBytesOf: Hash(keccak: RLP.list([.bytes(sender.bytes), RLP(nonce)]).encoded))
    }

    /// Takes an address that is written in this source, never outside input.
    public init(constant text: StaticString) {
        guard let address = Hex.decode(prefixed: text.description).flatMap(Address.init(exactly:)) else {
            preconditionFailure("a built-in address is misspelt")
        }
        self = address
    }

    public var bytes: Bytes { number.lastBytes(20) }
    /// This is the address padded to 32 bytes, as the ABI and log topics hold it.
    public var word: Bytes { number.word }
    /// The first and last four digits, which is all that most people compare and all that a forger matches.
    public var lookalikeKey: UInt32 { high & 0xffff_0000 | UInt32(low & 0xffff) }

    var number: UInt256 { UInt256(high: UInt128(high), low: UInt128(middle) << 64 | UInt128(low)) }

    /// Whether the text is meant as an address rather than a name, though it may be mistyped.
    public static func looksLike(_ text: String) -> Bool {
        Hex.digits(afterPrefixOf: text) != nil || Hex.decode(text)?.count == 20
    }
}

extension Address: TextValue {
    /// Mixed case must be the ERC-55 checksum. One case throughout carries no checksum.
    public init(parsing text: String) throws {
        guard let address = Hex.decode(prefixed: text).flatMap(Address.init(exactly:)) else {
            // The text is never quoted: a private key pasted here by mistake must not reach a log.
            throw Failure(
                .badAddress, "the address is not 0x and 40 hex digits", next: "Check that all of it was copied")
        }
        self = address
        let passes: Bool = text.withBytes { text in
            let digits = UnsafeBufferPointer(rebasing: text[2...])
            let isMixedCase: Bool = digits.contains { $0 >= 0x61 } && digits.contains { (0x41...0x46).contains($0) }
            return !isMixedCase
                || withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 40) { checksummed in
                    address.writeChecksummed(into: checksummed)
                    return digits.elementsEqual(checksummed)
                }
        }
        guard passes else {
            throw Failure(
                .badChecksum, "the address \(text) fails its checksum, so a character is wrong",
                next: "Copy it again from its owner")
        }
    }

    public var description: String {
        String(unsafeUninitializedCapacity: 42) { text in
            let start: Int = text.initialize(fromContentsOf: "0x".utf8)
            writeChecksummed(into: UnsafeMutableBufferPointer(rebasing: text[start..<42]))
            return 42
        }
    }

    /// By ERC-55, a letter is upper case where the hash of the 40 lower-case digits has its high bit set.
    private func writeChecksummed(into digits: UnsafeMutableBufferPointer<UInt8>) {
        number.withLastBytes(20) { Hex.write($0, into: digits) }
        Hash(keccak: UnsafeRawBufferPointer(digits)).number.withLastBytes(32) { hash in
            for index in digits.indices {
                // The hash is random, so arithmetic is several times quicker here than a branch.
                let highBit: UInt8 = hash[index / 2] >> (index.isMultiple(of: 2) ? 7 : 3) & 1
                let letterBit: UInt8 = digits[index] >> 6
                digits[index] -= 0x20 * (highBit & letterBit)
            }
        }
    }
}
