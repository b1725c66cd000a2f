import CSodium
import Codecs
import Failures
import Platform

/// libsodium's XChaCha20-Poly1305, for data that holds no bare secret. The key has 32 bytes.
struct XChaCha {
    static let nonceSize: Int = 24
    private static let tagSize: Int = 16

    let key: Secret
    let nonce: Bytes
    /// The header is authenticated, but not encrypted.
    let header: Bytes

    /// Returns the ciphertext, then the tag.
    func seal(_ plaintext: Bytes) throws -> Bytes {
        var sealed = Bytes(repeating: 0, count: plaintext.count + Self.tagSize)
        let status: Int32 = key.withBytes {
            crypto_aead_xchacha20poly1305_ietf_encrypt(
                &sealed, nil, plaintext, UInt64(plaintext.count), header, UInt64(header.count), nil, nonce, $0.start)
        }
        guard status == 0 else { throw Failure(.system, "libsodium could not encrypt", next: "Install coldpair again") }
        return sealed
    }

    /// Returns nil if the header, ciphertext or tag was changed.
    func open(_ sealed: Bytes) -> Bytes? {
        var plaintext = Bytes(repeating: 0, count: max(0, sealed.count - Self.tagSize))
        let status: Int32 = key.withBytes {
            crypto_aead_xchacha20poly1305_ietf_decrypt(
                &plaintext, nil, nil, sealed, UInt64(sealed.count), header, UInt64(header.count), nonce, $0.start)
        }
        return status == 0 ? plaintext : nil
    }
}
