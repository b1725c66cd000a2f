import Codecs
import Ethereum
import Failures
import Platform

/// The `crypto` object of a keystore, as Web3 Secret Storage defines it.
struct EncryptedSecret: Sendable {
    let derivation: KeyDerivation
    private let cipher: AES
    private let iv: Bytes
    private let ciphertext: Bytes
    private let mac: Bytes

    init(encrypting plaintext: Secret, under key: DerivedKey) throws {
        derivation = key.derivation
        cipher = .ctr128
        iv = try Random.bytes(count: AES.blockSize)
        ciphertext = try cipher.encrypt(plaintext, key: key.bytes.part(0..<cipher.keySize), iv: iv)
        mac = try Self.mac(of: ciphertext, cipher: cipher, key: key).withBytes { Bytes($0) }
    }

    /// Version 1 had only CBC, and no two programs agree on what CBC means in version 3.
    init(json: JSON, isVersion1: Bool) throws {
        let name: String = try json.required("cipher")
        guard let cipher = AES(rawValue: name), isVersion1 == (cipher == .cbc128) else {
            throw Failure.unsupportedKeystore("the cipher \(name.quoted) in a version \(isVersion1 ? 1 : 3) file")
        }
        self.cipher = cipher
        derivation = try KeyDerivation(json: json)
        iv = try json.required("cipherparams") { try $0.required("iv") { try Self.bytes($0, count: AES.blockSize) } }
        mac = try json.required("mac") { try Self.bytes($0, count: 32) }
        ciphertext = try json.required("ciphertext") { try $0.bareHex() }
        try Limit.secretBytes.check(ciphertext.count)
    }

    var json: JSON {
        let own: JSON = [
            "cipher": cipher.rawValue, "cipherparams": ["iv": iv.hex] as JSON, "ciphertext": ciphertext.hex,
        ]
        return own.merging(derivation.json).merging(["mac": mac.hex])
    }

    /// Returns nil if the MAC fails.
    func decrypt(with key: DerivedKey) throws -> Secret? {
        guard try Self.mac(of: ciphertext, cipher: cipher, key: key).matches(mac) else { return nil }
        var cipherKey: Secret = try key.bytes.part(0..<cipher.keySize)
        if cipher == .cbc128 { cipherKey = try cipherKey.keccak().part(0..<cipher.keySize) }
        guard let plaintext = try cipher.decrypt(ciphertext, key: cipherKey, iv: iv) else {
            throw Failure.damagedKeystore(.malformed, "its padding is wrong")
        }
        return plaintext
    }

    private static func mac(of ciphertext: Bytes, cipher: AES, key: DerivedKey) throws -> Secret {
        let prefix: Secret = try key.bytes.part(DerivedKey.size - cipher.keySize..<DerivedKey.size)
        return try Secret(joining: prefix, Secret(copying: ciphertext)).keccak()
    }

    private static func bytes(_ json: JSON, count: Int) throws -> Bytes {
        let bytes: Bytes = try json.bareHex()
        guard bytes.count == count else { throw Failure.malformed("\(count) bytes were expected, not \(bytes.count)") }
        return bytes
    }
}
