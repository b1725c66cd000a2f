import CCrypto
import CSodium
import Codecs
import Ethereum
import Failures
import Platform

extension Secret {
    /// OpenSSL's PBKDF2, with this secret as the password.
    func pbkdf2(_ hash: OpenSSLHash, salt: Secret, rounds: Int32, count: Int) throws -> Secret {
        try Secret(count: count) { key in
            let status: Int32 = withBytes { password in
                salt.withBytes { salt in
                    PKCS5_PBKDF2_HMAC(
                        UnsafeRawPointer(password.start).assumingMemoryBound(to: CChar.self), Int32(password.count),
                        salt.start, Int32(salt.count), rounds, hash.algorithm, Int32(count), key.start)
                }
            }
            guard status == 1 else { throw Failure.openSSL("run PBKDF2") }
        }
    }

    /// libsodium's scrypt, with this secret as the password. OpenSSL's refuses costs that real keystores have.
    func scrypt(_ cost: ScryptCost, salt: Bytes, count: Int) throws -> Secret {
        Heap.giveBackFreeMemory()
        return try Secret(count: count) { key in
            let status: Int32 = withBytes { password in
                crypto_pwhash_scryptsalsa208sha256_ll(
                    password.start, password.count, salt, salt.count, cost.n, cost.r, cost.p, key.start, count)
            }
            guard status == 0 else {
                throw Failure(
                    .system, "scrypt could not have the \(cost.memoryBytes >> 20) MiB of memory that it needs",
                    next: "Close other programs, or use a machine with more memory")
            }
        }
    }
}
