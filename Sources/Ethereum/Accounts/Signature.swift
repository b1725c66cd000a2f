import CSecp256k1
import Codecs
import Failures

/// An ECDSA signature with the bit that lets its signer be recovered.
public struct Signature: Hashable, Sendable {
    public let r: UInt256
    public let s: UInt256
    public let yParity: UInt8

    public init(r: UInt256, s: UInt256, isYOdd: Bool) {
        self.r = r
        self.s = s
        yParity = isYOdd ? 1 : 0
    }

    /// Reads 65 bytes: r, s, then 27 or 28.
    public init(bytes: Bytes) throws {
        guard bytes.count == 65, bytes[64] == 27 || bytes[64] == 28,
            let r = UInt256(bigEndian: bytes[..<32]), let s = UInt256(bigEndian: bytes[32..<64])
        else { throw Failure.malformed("a signature is 65 bytes that end in 27 or 28") }
        self.init(r: r, s: s, isYOdd: bytes[64] == 28)
    }

    public var bytes: Bytes {
        var bytes: Bytes = []
        bytes.reserveCapacity(65)
        for number in [r, s] { number.withLastBytes(32) { bytes += $0 } }
        bytes.append(27 + yParity)
        return bytes
    }

    /// Recovers the address that signed `digest`. Returns nil if there is none, or if s is high, which Ethereum forbids
    /// (EIP-2).
    public func signer(of digest: Hash) -> Address? { signingKey(of: digest)?.address }

    public func signingKey(of digest: Hash) -> PublicKey? {
        let context: OpaquePointer = PublicKey.context
        var recoverable = secp256k1_ecdsa_recoverable_signature()
        var plain = secp256k1_ecdsa_signature()
        var point = secp256k1_pubkey()
        guard secp256k1_ecdsa_recoverable_signature_parse_compact(context, &recoverable, bytes, Int32(yParity)) == 1,
            secp256k1_ecdsa_recoverable_signature_convert(context, &plain, &recoverable) == 1,
            secp256k1_ecdsa_signature_normalize(context, nil, &plain) == 0,
            secp256k1_ecdsa_recover(context, &point, &recoverable, digest.bytes) == 1
        else { return nil }
        return PublicKey(point: point)
    }
}

extension Signature: TextValue {
    public init(parsing text: String) throws { try self.init(bytes: JSON.string(text).data()) }
    public var description: String { bytes.prefixedHex }
}
