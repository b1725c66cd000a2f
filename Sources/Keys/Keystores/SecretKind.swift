import Codecs
import Failures
import Platform

/// A keystore's `type`, which says what its plaintext is.
enum SecretKind: String, Sendable {
    case key = "private-key"
    case mnemonic
    case masterSecret = "slip39-master-secret"

    /// Other tools take an unknown type for a key. With this prefix, the plaintext is too long to pass for one.
    private static let masterSecretPrefix = Bytes("slip39-master-secret:".utf8)

    static func encode(_ secret: WalletSecret) throws -> (kind: SecretKind, plaintext: Secret) {
        switch secret {
        case .key(let key): (.key, key.bytes)
        case .mnemonic(let mnemonic): (.mnemonic, mnemonic.phrase)
        case .masterSecret(let secret): (.masterSecret, try secret.bytes.hex().prefixed(masterSecretPrefix))
        }
    }

    func decode(_ plaintext: Secret) throws -> WalletSecret {
        do {
            switch self {
            case .key: return .key(try Self.key(in: plaintext))
            case .mnemonic: return .mnemonic(try Self.mnemonic(in: plaintext))
            case .masterSecret: return .masterSecret(try Self.masterSecret(in: plaintext))
            }
        } catch let failure as Failure where failure.code != .system {
            throw Failure.damagedKeystore(failure.code, failure.cause)
        }
    }

    /// Early geth dropped a key's leading zeros.
    private static func key(in plaintext: Secret) throws -> PrivateKey {
        let missing: Int = PrivateKey.size - plaintext.count
        return try PrivateKey(
            (1...4).contains(missing) ? plaintext.prefixed(Bytes(repeating: 0, count: missing)) : plaintext)
    }

    /// The seed comes from the spelling, so no word is corrected here. Trust Wallet's 2018 app put NULs after the
    /// words.
    private static func mnemonic(in plaintext: Secret) throws -> Mnemonic {
        while plaintext.removeLast(ifItIs: 0) {}
        let mnemonic = try Mnemonic(typed: plaintext)
        guard try Normalization.nfkd.apply(to: plaintext)?.matches(mnemonic.phrase) == true else {
            throw Failure.malformed("its words are not spelt and spaced as BIP-39 has them")
        }
        return mnemonic
    }

    private static func masterSecret(in plaintext: Secret) throws -> MasterSecret {
        let bytes: Secret? = try plaintext.withBytes { text in
            text.starts(with: masterSecretPrefix) ? try Secret.decoding(hex: text[masterSecretPrefix.count...]) : nil
        }
        guard let bytes else { throw Failure.malformed("it holds no master secret") }
        return try MasterSecret(bytes)
    }
}
