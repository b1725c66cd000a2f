import Codecs

/// One owner's 65 bytes among the signatures that a Safe checks.
public struct SafeSignature: Hashable, Sendable {
    public static let size: Int = 65

    public let owner: Address
    public let bytes: Bytes

    /// Recovers who signed `hash`: the hash itself (v is 27 or 28), or its ERC-191 message (31 or 32). Gives nil for
    /// anything else. Any bytes recover to someone, so the caller must still see that this is an owner.
    public init?(_ bytes: Bytes, over hash: Hash) {
        guard bytes.count == Self.size, let v = bytes.last, [27, 28, 31, 32].contains(v),
            let r = UInt256(bigEndian: bytes[..<32]), let s = UInt256(bigEndian: bytes[32..<64])
        else { return nil }
        let digest = v > 30 ? Hash(personalMessage: hash.bytes) : hash
        guard let owner = Signature(r: r, s: s, isYOdd: v.isMultiple(of: 2)).signer(of: digest) else { return nil }
        self.owner = owner
        self.bytes = bytes
    }

    /// The Safe takes this for the signature of an owner who sends the execution, or who has called `approveHash`. It
    /// names no Safe nonce.
    public init(approvalBy owner: Address) {
        self.owner = owner
        bytes = owner.word + Bytes(repeating: 0, count: 32) + [1]
    }

    /// A Safe wants its signatures in rising order of owner.
    public static func joined(_ signatures: [SafeSignature]) -> Bytes {
        signatures.sorted { $0.owner.bytes.lexicographicallyPrecedes($1.owner.bytes) }.flatMap(\.bytes)
    }
}
