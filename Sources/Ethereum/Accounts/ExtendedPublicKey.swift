import CSodium
import Codecs
import Failures

/// A BIP-32 public key, from which the addresses under it follow.
public struct ExtendedPublicKey: Equatable, Sendable {
    public let key: PublicKey
    public let chainCode: Hash

    public init(key: PublicKey, chainCode: Hash) {
        self.key = key
        self.chainCode = chainCode
    }

    public func child(_ index: UInt32) throws -> ExtendedPublicKey {
        let digest: Bytes = try hmacSHA512(of: key.compressed + index.bigEndianBytes)
        guard index < DerivationPath.hardened, let child = key.adding(tweak: try Hash(bytes: Bytes(digest[..<32])))
        else {
            throw Failure(.badKey, "child \(index) cannot be derived from a public key", next: "Use another index")
        }
        return ExtendedPublicKey(key: child, chainCode: try Hash(bytes: Bytes(digest[32...])))
    }

    public func descendant(_ steps: [UInt32]) throws -> ExtendedPublicKey {
        try steps.reduce(self) { try $0.child($1) }
    }

    /// Every review derives our own addresses. OpenSSL's HMAC would first take milliseconds to list its algorithms.
    private func hmacSHA512(of message: Bytes) throws -> Bytes {
        var digest = Bytes(repeating: 0, count: Int(crypto_auth_hmacsha512_BYTES))
        guard crypto_auth_hmacsha512(&digest, message, UInt64(message.count), chainCode.bytes) == 0 else {
            throw Failure(.system, "libsodium could not compute an HMAC", next: "Install coldpair again")
        }
        return digest
    }
}

/// An extended public key with its place in the tree, as the text `xpub…` has it.
public struct Xpub: Equatable, Sendable {
    private static let publicVersion: UInt32 = 0x0488_b21e
    private static let privateVersion: UInt32 = 0x0488_ade4

    public let extendedKey: ExtendedPublicKey
    public let depth: UInt8
    public let parent: Fingerprint
    public let index: UInt32

    public init(_ extendedKey: ExtendedPublicKey, path: DerivationPath, parent: Fingerprint) {
        self.extendedKey = extendedKey
        depth = UInt8(clamping: path.steps.count)
        self.parent = parent
        index = path.steps.last ?? 0
    }

    /// The text is never quoted in an error, in case it is a private key.
    public init(parsing text: String) throws {
        guard text.utf8.count <= 112, let bytes = Base58.decode(text), bytes.count == 82 else {
            throw Self.bad("is cut short or holds a foreign character")
        }
        guard try Self.checksum(of: Bytes(bytes[..<78])) == Bytes(bytes[78...]) else {
            throw Self.bad("fails its checksum")
        }
        let version = UInt32(lastBytesOf: bytes[..<4])
        guard version != Self.privateVersion else { throw Failure.privateKeyOnline }
        guard version == Self.publicVersion else { throw Self.bad("is not of the kind xpub") }
        depth = bytes[4]
        parent = Fingerprint(UInt32(lastBytesOf: bytes[5..<9]))
        index = UInt32(lastBytesOf: bytes[9..<13])
        guard depth > 0 || (parent.value == 0 && index == 0) else { throw Self.bad("is a master key with a parent") }
        extendedKey = ExtendedPublicKey(
            key: try PublicKey(compressed: Bytes(bytes[45..<78])), chainCode: try Hash(bytes: Bytes(bytes[13..<45])))
    }

    public func text() throws -> String {
        let place: Bytes = [depth] + parent.value.bigEndianBytes + index.bigEndianBytes
        let bytes: Bytes =
            Self.publicVersion.bigEndianBytes + place + extendedKey.chainCode.bytes + extendedKey.key.compressed
        return Base58.encode(bytes + (try Self.checksum(of: bytes)))
    }

    /// Whether the text is meant as an extended key of any kind.
    public static func looksLike(_ text: String) -> Bool {
        text.utf8.count > 60 && ["pub", "prv"].contains(text.dropFirst().prefix(3))
    }

    private static func checksum(of bytes: Bytes) throws -> Bytes {
        Bytes(try OpenSSLHash.sha256.hash(OpenSSLHash.sha256.hash(bytes)).prefix(4))
    }

    private static func bad(_ problem: String) -> Failure {
        Failure(.badKey, "the extended key \(problem)", next: "Copy the account's xpub again, whole")
    }
}

extension Failure {
    public static let privateKeyOnline = Failure(
        .badKey, "this is a private key, which must never be on the online machine",
        next: "Move its funds to a new wallet, and pair with public keys only")
}
