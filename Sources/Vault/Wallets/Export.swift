import Codecs
import Ethereum
import Failures
import Keys
import Platform
import Review

/// An export says in which form a wallet's secret leaves. It refuses a form that would not give the same addresses
/// back.
package struct Export {
    package enum Format: String, CaseIterable {
        case mnemonic
        case key
        case keystore
        case trustKeystore = "trust-keystore"
        case shares

        package var isEncrypted: Bool { self == .keystore || self == .trustKeystore }
        package var holdsOneKey: Bool { self == .key || self == .keystore }
    }

    package let wallet: Wallet
    package let format: Format
    private let index: UInt32

    package init(_ wallet: Wallet, as format: Format, index: UInt32) throws {
        self.wallet = wallet
        self.format = format
        self.index = index
        guard index == 0 || (format.holdsOneKey && wallet.kind != .key) else {
            throw Failure(.usage, "--index picks one key of a wallet that has many", next: "Leave it out")
        }
        if let reason = obstacle { throw unfaithful(reason) }
    }

    /// One derived key, together with the xpub that the watcher has, gives away all the wallet's other keys.
    package var findings: [Finding] {
        guard isPartial else { return [] }
        let message: String =
            "Whoever has this key and the wallet's pairing can work out the other keys of its account, and spend from them."
        return [Finding(.siblingKeys, message)]
    }

    /// The caveats tell the person what else must be kept for the export to be of use.
    package var caveats: [String] {
        guard !isPartial, let scheme = wallet.scheme else { return [] }
        let passphrase: String = "These words do not give the wallet alone: its passphrase is needed too."
        return (wallet.hasPassphrase ? [passphrase] : [])
            + (scheme == .standard ? [] : ["Note the path scheme too, which is not the usual one: \(scheme.summary)."])
    }

    var isPartial: Bool { format.holdsOneKey && wallet.kind != .key }
    var path: DerivationPath { (wallet.scheme ?? .standard).path(at: index) }

    private var obstacle: String? {
        switch (format, wallet.kind) {
        case (.mnemonic, .key), (.shares, .key): "it is a lone key, and words or shares would give other keys"
        case (.mnemonic, .shares), (.trustKeystore, .shares): "no BIP-39 words stand for a SLIP-39 secret"
        case (.shares, .mnemonic): "SLIP-39 makes other keys than BIP-39 does from the same secret"
        case (.trustKeystore, .mnemonic) where wallet.hasPassphrase:
            "Trust Wallet would open it without the passphrase, and show other addresses"
        case (.trustKeystore, .mnemonic) where PathScheme(firstPath: path) != wallet.scheme:
            "the file names only its first path, so its other addresses would be taken for those of bip44"
        default: nil
        }
    }

    func unfaithful(_ reason: String) -> Failure {
        Failure(
            .unfaithfulExport, "\(wallet.name.quoted) cannot be exported as \(format.rawValue): \(reason)",
            next: "Use \(option: "format \(wallet.kind.rawValue)")")
    }
}

/// Any `threshold` of `count` SLIP-39 shares give the secret back.
package struct ShareThreshold {
    package static let usual = ShareThreshold(threshold: 2, count: 3)

    package let threshold: Int
    package let count: Int
}

extension ShareThreshold {
    package init(parsing text: String) throws {
        let (before, after) = text[...].cut(at: "/")
        guard let threshold = UInt8(decimal: before), let count = after.flatMap({ UInt8(decimal: $0) }),
            (1...16).contains(count), (min(2, count)...count).contains(threshold)
        else {
            throw Failure(
                .usage, "\(text.quoted) is not K/N, with K from 2 to N and N at most 16", next: "Write it as 2/3")
        }
        self.init(threshold: Int(threshold), count: Int(count))
    }
}

extension WalletSecret {
    /// Returns what a person writes down: the words, the key, or each share.
    package func texts(sharing: ShareThreshold) throws -> [Secret] {
        switch self {
        case .key(let key): [try key.text()]
        case .mnemonic(let mnemonic): [mnemonic.phrase]
        case .masterSecret(let secret): try secret.split(threshold: sharing.threshold, count: sharing.count)
        }
    }
}

extension Vault {
    /// Returns the secret to export. `allowed` are the dangers that the person has accepted.
    package func secret(for export: Export, allowing allowed: Set<Finding.Code>, passphrase: PassphraseSource) throws
        -> WalletSecret
    {
        let dangers: [Finding] = export.findings.dangers(beyond: allowed)
        guard dangers.isEmpty else { throw Failure.refusing(dangers) }
        if export.isPartial { return .key(try keyring(of: export.wallet, passphrase: passphrase).key(at: export.path)) }
        let secret: WalletSecret = try secret(of: export.wallet)
        if export.format == .trustKeystore, case .mnemonic(let words) = secret, words.language != .english {
            throw export.unfaithful("Trust Wallet reads only English words")
        }
        return secret
    }

    /// Makes a keystore file with a salt of its own, at the vault's cost unless another is given.
    package func keystore(of secret: WalletSecret, for export: Export, password: Secret, cost: ScryptCost?) throws
        -> Bytes
    {
        let fileKey: DerivedKey = try Self.freshKey(from: password, cost: cost ?? key.derivation.cost)
        var file: JSON = try Keystore.seal(secret, account: export.wallet.firstAccount, under: fileKey)
        if export.format == .trustKeystore {
            let keyMembers: JSON = ["type": "private-key", "activeAccounts": [export.wallet.firstAccount]]
            file = file.merging(["name": export.wallet.name]).merging(export.wallet.kind == .key ? keyMembers : [:])
        }
        try Keystore.prove(file.pretty, holds: secret, under: fileKey)
        return file.pretty
    }

    /// Journals an export that has been delivered.
    package func record(_ export: Export) throws {
        let what: String = export.isPartial ? "the key at \(export.path) of " : ""
        try note(
            "Exported \(what)the wallet \(export.wallet.name) as \(export.format.rawValue)", about: export.wallet,
            isBackup: !export.isPartial)
    }
}
