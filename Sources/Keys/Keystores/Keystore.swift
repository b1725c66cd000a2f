import Codecs
import Ethereum
import Failures
import Platform

/// A keystore is an encrypted wallet file. Its form and cost are checked on reading, which needs no password.
package struct Keystore: Sendable, JSONReadable {
    enum Content {
        case encrypted(EncryptedSecret, SecretKind)
        case presale(Presale)
    }

    /// The version that we write.
    package static let version: UInt64 = 3

    let content: Content
    /// The accounts with Ethereum's kind of address that the file lists, Ethereum's own first. No MAC covers them.
    package let accounts: [Account]

    package init(json: JSON) throws {
        if json["encseed"] != nil {
            let presale = try Presale(json: json)
            content = .presale(presale)
            accounts = [Account(path: PathScheme.standard.path(at: 0), address: presale.address)]
            return
        }
        let kind: SecretKind = try Self.kind(of: json)
        let isVersion1: Bool = try Self.isVersion1(json)
        let secret: EncryptedSecret = try json.required(json["Crypto"] == nil ? "crypto" : "Crypto") {
            try EncryptedSecret(json: $0, isVersion1: isVersion1)
        }
        content = .encrypted(secret, kind)
        accounts = try Account.all(in: json)
    }

    /// A presale wallet has no derivation, since its salt is its password.
    package var derivation: KeyDerivation? {
        guard case .encrypted(let secret, _) = content else { return nil }
        return secret.derivation
    }

    /// Makes a version 3 file with a new id and IV, in geth's layout for a key and in Trust Wallet's for other secrets.
    package static func seal(_ secret: WalletSecret, account: Account, under key: DerivedKey) throws -> JSON {
        let (kind, plaintext): (SecretKind, Secret) = try SecretKind.encode(secret)
        let file: JSON = [
            "version": version, "id": UUID(version: 4, material: try Random.bytes(count: 16)),
            "crypto": try EncryptedSecret(encrypting: plaintext, under: key).json,
        ]
        guard case .key(let privateKey) = secret else {
            return file.merging(["type": kind.rawValue, "activeAccounts": [account]])
        }
        return file.merging(["address": privateKey.address.bytes.hex])
    }

    /// The MAC does not cover the IV, so the caller must compare the secret's address with one that it knows.
    package func decrypt(with key: DerivedKey) throws -> WalletSecret {
        guard case .encrypted(let secret, let kind) = content, let plaintext = try secret.decrypt(with: key) else {
            throw Failure.wrongKeystorePassword
        }
        return try kind.decode(plaintext)
    }

    /// Refuses a secret that does not give the addresses that the file states.
    package func checkAddresses(of secret: WalletSecret, passphrase: Secret?) throws {
        let root: ExtendedPrivateKey? = try secret.root(passphrase: passphrase)
        for account in accountsToCheck {
            guard let stated = account.address else { continue }
            if case .key(let key) = secret, key.address != stated {
                throw Failure.damagedKeystore(.mismatch, "it states the address \(stated), and holds another's key")
            }
            if let root, try root.descendant(account.path).privateKey().address != stated {
                throw Failure(
                    .mismatch, "the keystore states the address \(stated), which its secret does not give",
                    next: "If the wallet has a BIP-39 passphrase, give it; if not, use another copy of the file")
            }
        }
    }

    /// If a file lists only other coin types, its first account is checked, since the wallet's path is taken from that.
    private var accountsToCheck: [Account] {
        let certain: [Account] = accounts.filter(\.isEthereumForCertain)
        return certain.isEmpty ? Array(accounts.prefix(1)) : certain
    }

    private static func kind(of json: JSON) throws -> SecretKind {
        let type: String? = try json.optional("type")
        guard type != "watch" else {
            throw Failure(
                .wrongKind, "the file is watch-only: it holds an address and no secret",
                next: "Add the address to coldpair-watch, or find the file that holds the key")
        }
        return type.flatMap(SecretKind.init(rawValue:)) ?? .key
    }

    private static func isVersion1(_ json: JSON) throws -> Bool {
        switch json["version"] ?? json["Version"] {
        case .number("3"), .string("3"): return false
        case .number("1"), .string("1"): return true
        case .number("4"):
            throw Failure.unsupportedKeystore("version 4 keystores (ERC-2335), which hold validator keys")
        case .number(let version), .string(let version):
            throw Failure.unsupportedKeystore("keystore version \(version.quoted)")
        default:
            if let kind = KnownFile(json: json), kind != .keystore { throw kind.failure }
            throw Failure(.wrongKind, "the file is not a keystore: it has no version", next: "Name a keystore file")
        }
    }
}
