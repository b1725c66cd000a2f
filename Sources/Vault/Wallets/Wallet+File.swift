import Codecs
import Ethereum
import Failures
import Keys

extension Wallet {
    func matches(_ content: Bytes?) throws -> Bool {
        try content.map(OpenSSLHash.sha256.hash) == sha256
    }

    /// Makes the wallet's file, proves that it opens, and takes its digest.
    mutating func seal(_ secret: WalletSecret, under key: DerivedKey) throws -> Bytes {
        let standard: JSON = try Keystore.seal(secret, account: firstAccount, under: key)
        let members: [JSON.Member] = try standard.members().map { $0.key == "id" ? JSON.Member("id", id.json) : $0 }
        let own: JSON = ["scheme": scheme?.members, "passphrase": hasPassphrase, "fingerprint": fingerprint]
        let content: Bytes = JSON.object(members).merging(["name": name, "coldpair": own.omittingNulls]).pretty
        try Keystore.prove(content, holds: secret, under: key)
        sha256 = try OpenSSLHash.sha256.hash(content)
        return content
    }

    var firstAccount: Keystore.Account { Keystore.Account(path: (scheme ?? .standard).path(at: 0), address: address) }
}

extension Keystore {
    static func prove(_ content: Bytes, holds secret: WalletSecret, under key: DerivedKey) throws {
        guard try Keystore(json: JSON(parsing: content)).decrypt(with: key).matches(secret) else {
            throw Failure(
                .selftest, "a new keystore did not give its secret back", next: "Test this machine's memory")
        }
    }
}
