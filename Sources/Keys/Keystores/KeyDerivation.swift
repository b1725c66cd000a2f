import Codecs
import Ethereum
import Failures
import Platform

/// A derivation says how a password becomes a key. Files with equal derivations and one password have one key.
package enum KeyDerivation: Hashable, Sendable {
    case scrypt(ScryptCost, salt: Bytes)
    case pbkdf2(OpenSSLHash, rounds: Int32, salt: Bytes)

    /// Returns scrypt with a new random salt.
    package static func fresh(_ cost: ScryptCost) throws -> KeyDerivation {
        .scrypt(cost, salt: try Random.bytes(count: 32))
    }

    /// This is the slow step of an unlock.
    package func derive(from password: Secret) throws -> DerivedKey {
        let bytes: Secret =
            switch self {
            case .scrypt(let cost, let salt): try password.scrypt(cost, salt: salt, count: DerivedKey.size)
            case .pbkdf2(let hash, let rounds, let salt):
                try password.pbkdf2(hash, salt: Secret(copying: salt), rounds: rounds, count: DerivedKey.size)
            }
        return DerivedKey(derivation: self, bytes: bytes)
    }
}

/// The members `kdf` and `kdfparams` of a keystore's `crypto`.
extension KeyDerivation: JSONReadable, JSONConvertible {
    package init(json: JSON) throws {
        switch try json.required("kdf") as String {
        case "scrypt":
            self = try json.required("kdfparams") { .scrypt(try ScryptCost(json: $0), salt: try Self.salt($0)) }
        case "pbkdf2": self = try json.required("kdfparams", Self.pbkdf2)
        case let name: throw Failure.unsupportedKeystore("the key derivation \(name.quoted)")
        }
    }

    package var json: JSON {
        switch self {
        case .scrypt(let cost, let salt):
            return ["kdf": "scrypt", "kdfparams": cost.json.merging(["dklen": DerivedKey.size, "salt": salt.hex])]
        case .pbkdf2(let hash, let rounds, let salt):
            let parameters: JSON = [
                "c": Int(rounds), "prf": "hmac-\(hash)", "dklen": DerivedKey.size, "salt": salt.hex,
            ]
            return ["kdf": "pbkdf2", "kdfparams": parameters]
        }
    }

    private static func pbkdf2(_ parameters: JSON) throws -> KeyDerivation {
        let rounds: UInt64 = try parameters.required("c")
        // A PBKDF2 round takes about as long as two units of scrypt's work.
        try Limit.scryptWork.check(2 * UInt128(rounds))
        guard rounds > 0 else { throw Failure.malformed("PBKDF2 needs c to be above 0") }
        let name: String = try parameters.optional("prf") ?? "hmac-sha256"
        guard let hash = [OpenSSLHash.sha256, .sha512].first(where: { name == "hmac-\($0)" }) else {
            throw Failure.unsupportedKeystore("PBKDF2 with \(name.quoted)")
        }
        return .pbkdf2(hash, rounds: Int32(rounds), salt: try salt(parameters))
    }

    /// A longer output starts with the same bytes, so `dklen` need only be enough. Wallet Core has left out the salt.
    private static func salt(_ parameters: JSON) throws -> Bytes {
        if let length: UInt64 = try parameters.optional("dklen"), length < DerivedKey.size {
            throw Failure.malformed("dklen must be at least \(DerivedKey.size)")
        }
        let salt: Bytes = try parameters.optional("salt") { try $0.bareHex() } ?? []
        try Limit.secretBytes.check(salt.count)
        return salt
    }
}
