import CCrypto
import Codecs
import Ethereum
import Failures
import Platform

/// The AES modes that keystore files use, as OpenSSL computes them.
enum AES: String, Sendable {
    case ctr128 = "aes-128-ctr"
    case ctr192 = "aes-192-ctr"
    case ctr256 = "aes-256-ctr"
    /// CBC uses PKCS#7 padding.
    case cbc128 = "aes-128-cbc"

    static let blockSize: Int = 16

    var keySize: Int { Int(EVP_CIPHER_get_key_length(algorithm)) }

    func encrypt(_ plaintext: Secret, key: Secret, iv: Bytes) throws -> Bytes {
        guard let ciphertext = try plaintext.withBytes({ try run($0, key: key, iv: iv, isEncrypting: true) }) else {
            throw Failure.openSSL("encrypt with \(rawValue)")
        }
        return ciphertext.withBytes { Bytes($0) }
    }

    /// Returns nil if the padding is wrong.
    func decrypt(_ ciphertext: Bytes, key: Secret, iv: Bytes) throws -> Secret? {
        try ciphertext.withUnsafeBytes { try run($0, key: key, iv: iv, isEncrypting: false) }
    }

    private var algorithm: OpaquePointer? {
        switch self {
        case .ctr128: EVP_aes_128_ctr()
        case .ctr192: EVP_aes_192_ctr()
        case .ctr256: EVP_aes_256_ctr()
        case .cbc128: EVP_aes_128_cbc()
        }
    }

    private func run(_ input: UnsafeRawBufferPointer, key: Secret, iv: Bytes, isEncrypting: Bool) throws -> Secret? {
        let context: OpaquePointer? = EVP_CIPHER_CTX_new()
        defer { EVP_CIPHER_CTX_free(context) }
        guard context != nil, key.count == keySize, iv.count == Self.blockSize,
            key.withBytes({ EVP_CipherInit_ex(context, algorithm, nil, $0.start, iv, isEncrypting ? 1 : 0) }) == 1
        else { throw Failure.openSSL("start \(rawValue)") }

        let output = try Secret(capacity: input.count + 2 * Self.blockSize)
        var written: Int32 = 0
        try output.append { room in
            guard EVP_CipherUpdate(context, room.start, &written, input.start, Int32(input.count)) == 1 else {
                throw Failure.openSSL("run \(rawValue)")
            }
            return Int(written)
        }
        var isPaddedWell: Bool = false
        output.append { room in
            isPaddedWell = EVP_CipherFinal_ex(context, room.start, &written) == 1
            return isPaddedWell ? Int(written) : 0
        }
        return isPaddedWell ? output : nil
    }
}
