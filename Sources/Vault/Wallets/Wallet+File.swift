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

/// A wallet file is a keystore from any program, with the members that coldpair adds. No MAC covers those members.
package struct WalletFile {
    package let keystore: Keystore
    /// The scheme comes from coldpair's own member, or else from the path of the first account.
    package let scheme: PathScheme?
    package let needsPassphrase: Bool
    let name: String?
    let fingerprint: Fingerprint?

    package init(_ content: Bytes) throws {
        let json = try JSON(parsing: TextFile.utf8(from: content))
        keystore = try Keystore(json: json)
        let own: JSON = json["coldpair"] ?? [:]
        scheme =
            try own.optional("scheme", PathScheme.init(members:))
            ?? keystore.accounts.lazy.compactMap { PathScheme(firstPath: $0.path) }.first
        needsPassphrase = try own.optional("passphrase") ?? false
        fingerprint = try own.optional("fingerprint")
        name = if case .string(let name) = json["name"] { name } else { nil }
    }

    /// Whether a file is meant as a keystore, though it may be damaged.
    package static func looksLike(_ content: Bytes) -> Bool {
        let text: String = String(decoding: content.filter { $0 != 0 }, as: UTF8.self).lowercased()
        return text.contains("\"crypto\"") || text.contains("\"encseed\"")
    }
}
