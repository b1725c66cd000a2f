import CSecp256k1
import Codecs
import Failures

/// A point on secp256k1. libsecp256k1 does all the arithmetic.
public struct PublicKey: Equatable, Sendable {
    public let point: secp256k1_pubkey

    /// libsecp256k1's read-only context, which serves every operation that has no secret.
    public static var context: OpaquePointer {
        selfTest
        return coldpair_secp256k1_public_context()
    }

    /// libsecp256k1 asks for one self-test before its static context is used.
    private static let selfTest: Void = secp256k1_selftest()

    public init(point: secp256k1_pubkey) { self.point = point }

    public init(compressed bytes: Bytes) throws {
        var point = secp256k1_pubkey()
        guard bytes.count == 33, secp256k1_ec_pubkey_parse(Self.context, &point, bytes, bytes.count) == 1 else {
            throw Failure(.badKey, "the key is not a secp256k1 public key", next: "Export an Ethereum account's key")
        }
        self.point = point
    }

    public var compressed: Bytes { serialized(size: 33, flags: SECP256K1_EC_COMPRESSED) }
    public var uncompressed: Bytes { serialized(size: 65, flags: SECP256K1_EC_UNCOMPRESSED) }
    public var address: Address { Address(lastBytesOf: Hash(keccak: Bytes(uncompressed.dropFirst()))) }

    public static func == (left: PublicKey, right: PublicKey) -> Bool {
        withUnsafePointer(to: left.point) { left in
            withUnsafePointer(to: right.point) { secp256k1_ec_pubkey_cmp(context, left, $0) == 0 }
        }
    }

    /// Returns this point plus `tweak` times the generator, or nil where BIP-32 calls the child invalid.
    func adding(tweak: Hash) -> PublicKey? {
        var sum: secp256k1_pubkey = point
        return secp256k1_ec_pubkey_tweak_add(Self.context, &sum, tweak.bytes) == 1 ? PublicKey(point: sum) : nil
    }

    private func serialized(size: Int, flags: Int32) -> Bytes {
        var bytes = Bytes(repeating: 0, count: size)
        var written: Int = size
        // libsecp256k1 documents that this call always returns 1.
        _ = secp256k1_ec_pubkey_serialize(Self.context, &bytes, &written, [point], UInt32(flags))
        return bytes
    }
}
