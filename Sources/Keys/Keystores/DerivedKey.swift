import CSodium
import Codecs
import Ethereum
import Platform

/// A derived key is what a password gives under one derivation. It opens every file that has that derivation, at no
/// further cost.
package struct DerivedKey {
    static let size: Int = 32

    package let derivation: KeyDerivation
    let bytes: Secret

    package func authenticator(for purpose: String) throws -> Authenticator {
        Authenticator(key: try subkey(for: purpose))
    }

    /// A subkey is the HMAC-SHA256 of its purpose, so that no two uses share a key.
    func subkey(for purpose: String) throws -> Secret { try bytes.hmac(.sha256, of: Secret(copying: purpose.utf8)) }
}

/// Makes and checks HMAC-SHA256 tags. Its key never changes, so threads may use it at once.
package struct Authenticator: @unchecked Sendable {
    fileprivate let key: Secret

    package func tag(_ message: Bytes) throws -> Hash {
        var tag = Bytes(repeating: 0, count: OpenSSLHash.sha256.size)
        try tag.withUnsafeMutableBytes { tag in
            try key.withBytes { key in
                try message.withUnsafeBytes { try OpenSSLHash.sha256.hmac(key: key, $0, into: tag) }
            }
        }
        return try Hash(bytes: tag)
    }

    /// Compares in constant time.
    package func accepts(_ tag: Hash, for message: Bytes) throws -> Bool {
        sodium_memcmp(try self.tag(message).bytes, tag.bytes, tag.bytes.count) == 0
    }
}
