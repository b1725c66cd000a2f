import Codecs
import Ethereum
import Keys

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
