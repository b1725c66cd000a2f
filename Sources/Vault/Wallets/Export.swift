import Ethereum
import Failures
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
