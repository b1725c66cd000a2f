import Codecs
import Ethereum
import Failures
import Platform

/// A backup, encrypted and authenticated under a password: one line of JSON, then the ciphertext and its tag.
package struct SealedBox {
    package static let version: UInt64 = 1
    private static let format: String = "coldpair-backup"

    package let derivation: KeyDerivation
    private let header: Bytes
    private let nonce: Bytes
    /// The password check depends on the key alone, and so tells a wrong password from damage to the rest.
    private let passwordCheck: Hash
    private let sealed: Bytes

    package static func seal(_ plaintext: Bytes, under key: DerivedKey) throws -> Bytes {
        let nonce: Bytes = try Random.bytes(count: XChaCha.nonceSize)
        let start: JSON = ["format": format, "version": version]
        let end: JSON = ["nonce": nonce.hex, "check": try checker(key).tag([]).bytes.hex]
        let header: Bytes = start.merging(key.derivation.json).merging(end).compact + [0x0a]
        return try header + cipher(key, nonce: nonce, header: header).seal(plaintext)
    }

    package init(parsing bytes: Bytes) throws {
        guard bytes.starts(with: "{\"format\":\"\(Self.format)\"".utf8), let lineEnd = bytes.firstIndex(of: 0x0a) else {
            throw Failure(.wrongKind, "the file is not a backup of the signer", next: "Name a file that backup wrote")
        }
        header = Bytes(bytes[...lineEnd])
        sealed = Bytes(bytes[(lineEnd + 1)...])
        let json = try JSON(parsing: header)
        try json.requireVersion(Self.version, of: "the backup")
        derivation = try KeyDerivation(json: json)
        passwordCheck = try json.required("check") { try Hash(bytes: $0.bareHex()) }
        nonce = try json.required("nonce") { try $0.bareHex() }
        guard nonce.count == XChaCha.nonceSize else { throw Failure.malformed("the nonce is not 24 bytes") }
    }

    package func open(with key: DerivedKey) throws -> Bytes {
        if let plaintext = try Self.cipher(key, nonce: nonce, header: header).open(sealed) { return plaintext }
        guard try Self.checker(key).accepts(passwordCheck, for: []) else {
            throw Failure(
                .wrongPassword, "the password does not open the backup",
                next: "Give the password that the vault had when the backup was made")
        }
        throw Failure(
            .vaultDamaged, "the password is right, but the backup is damaged or cut short", next: "Use another copy")
    }

    private static func checker(_ key: DerivedKey) throws -> Authenticator {
        try key.authenticator(for: "coldpair backup check")
    }

    private static func cipher(_ key: DerivedKey, nonce: Bytes, header: Bytes) throws -> XChaCha {
        XChaCha(key: try key.subkey(for: "coldpair backup encryption"), nonce: nonce, header: header)
    }
}
