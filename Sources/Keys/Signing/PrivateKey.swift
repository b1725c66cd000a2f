import CSecp256k1
import Codecs
import Ethereum
import Failures
import Platform

/// A secp256k1 key. Its bytes are its own and never change, so threads may sign with it at once.
package struct PrivateKey: @unchecked Sendable {
    static let size: Int = 32

    let bytes: Secret
    package let publicKey: PublicKey
    package let address: Address

    package init(_ secret: Secret) throws {
        guard secret.count == Self.size else {
            throw Failure(
                .badKey, "a private key has 32 bytes, not \(secret.count)", next: "Check that all of it was copied")
        }
        bytes = try secret.part(0..<Self.size)
        publicKey = try bytes.withBytes(Curve.publicKey(of:))
        address = publicKey.address
    }

    /// Reads 64 hex digits, with or without 0x. Spaces, line breaks and quotes are skipped.
    package init(typed text: Secret) throws {
        let digits = try Secret(capacity: text.count)
        try text.withBytes { try digits.append(contentsOf: $0.lazy.filter { !$0.isSpace && !"\"'".utf8.contains($0) }) }
        let secret: Secret? = try digits.withBytes { digits in
            let hasPrefix: Bool = digits.starts(with: "0x".utf8) || digits.starts(with: "0X".utf8)
            return try Secret.decoding(hex: digits.dropFirst(hasPrefix ? 2 : 0))
        }
        guard let secret, secret.count == Self.size else {
            let problem: String = secret?.count == 20 ? "an address, not a private key" : "not 64 hex digits"
            throw Failure(.badKey, "the text is \(problem)", next: "Give the whole private key, and nothing else")
        }
        try self.init(secret)
    }

    /// Returns 0x and 64 hex digits.
    package func text() throws -> Secret { try bytes.hex().prefixed("0x".utf8) }

    /// The signature is deterministic (RFC 6979) and has a low s. It is verified, because one that a fault has spoilt
    /// can give the key away.
    package func sign(_ digest: Hash) throws -> Signature {
        let context: OpaquePointer = try Curve.context
        var signature = secp256k1_ecdsa_recoverable_signature()
        var compact = Bytes(repeating: 0, count: 64)
        var parity: Int32 = 0
        let status: Int32 = bytes.withBytes {
            secp256k1_ecdsa_sign_recoverable(context, &signature, digest.bytes, $0.start, nil, nil)
        }
        guard status == 1,
            secp256k1_ecdsa_recoverable_signature_serialize_compact(context, &compact, &parity, &signature) == 1,
            case let result = try Signature(bytes: compact + [27 + UInt8(parity)]),
            result.signingKey(of: digest) == publicKey
        else {
            throw Failure(
                .selftest, "a signature failed its own check and was withheld",
                next: "Test this machine's memory before signing anything on it")
        }
        return result
    }
}
