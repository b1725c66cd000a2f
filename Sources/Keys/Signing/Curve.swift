import CSecp256k1
import Ethereum
import Failures
import Platform

/// libsecp256k1's context for work on secrets, blinded with random bytes against side channels.
///
/// Nothing changes it afterwards, and the library lets threads share such a context.
struct Curve: @unchecked Sendable {
    private static let shared: Result<Curve, any Error> = Result { try Curve() }

    private let pointer: OpaquePointer

    static var context: OpaquePointer { get throws { try shared.get().pointer } }

    private init() throws {
        let blinding: Secret = try Random.secret(count: 32)
        guard let pointer = secp256k1_context_create(UInt32(SECP256K1_CONTEXT_NONE)),
            blinding.withBytes({ secp256k1_context_randomize(pointer, $0.start) }) == 1
        else { throw Failure(.system, "libsecp256k1 could not start", next: "Free some memory and try again") }
        self.pointer = pointer
    }

    /// The public key of the first 32 bytes.
    static func publicKey(of scalar: UnsafeRawBufferPointer) throws -> PublicKey {
        var point = secp256k1_pubkey()
        guard scalar.count >= 32, secp256k1_ec_pubkey_create(try context, &point, scalar.start) == 1 else {
            throw Failure(
                .badKey, "the key is zero or too large for secp256k1", next: "Check that it is an Ethereum private key")
        }
        return PublicKey(point: point)
    }
}
