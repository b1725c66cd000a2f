import Envelope
import Ethereum
import Failures
import Keys
import Platform

/// A keyring gives all of a wallet's keys: it is the secret with its passphrase applied and its scheme chosen.
package struct Keyring {
    private enum Source: Sendable {
        case lone(PrivateKey)
        case tree(ExtendedPrivateKey, PathScheme)
    }

    /// Ledger Live's keys are hardened, so a pairing must list them. Other wallets want a multiple of five.
    package static let defaultListedAccounts: UInt32 = 10

    package let secret: WalletSecret
    package let kind: Wallet.Kind
    package let hasPassphrase: Bool
    /// This is the wallet's first address.
    package let address: Address
    package let fingerprint: Fingerprint
    private let source: Source

    /// Only a mnemonic takes the passphrase, and a lone key has no scheme. An empty passphrase is none.
    package init(_ secret: WalletSecret, passphrase: Secret? = nil, scheme: PathScheme = .standard) throws {
        self.secret = secret
        switch secret {
        case .key(let key):
            (kind, source, fingerprint) = (.key, .lone(key), try Fingerprint(of: key.publicKey))
        case .mnemonic(let words):
            let root = try ExtendedPrivateKey(seed: words.seed(passphrase: passphrase))
            (kind, source, fingerprint) = (.mnemonic, .tree(root, scheme), try root.fingerprint())
        case .masterSecret(let master):
            let root = try ExtendedPrivateKey(seed: master.bytes)
            (kind, source, fingerprint) = (.shares, .tree(root, scheme), try root.fingerprint())
        }
        let passphraseLength: Int = passphrase?.count ?? 0
        hasPassphrase = kind == .mnemonic && passphraseLength > 0
        address = try Self.key(of: source, at: scheme.path(at: 0)).address
    }

    package var scheme: PathScheme? { if case .tree(_, let scheme) = source { scheme } else { nil } }

    /// A lone key has only the account at index 0.
    package func accounts(at indexes: Range<UInt32>) throws -> [Pairing.Account] {
        guard case .tree(let root, let scheme) = source, scheme.branch == nil else {
            return try pairing().accounts(at: indexes)
        }
        return try Parallel.map(indexes) { index in
            let path: DerivationPath = scheme.path(at: index)
            return Pairing.Account(key: try root.descendant(path).extendedPublicKey().key, path: path)
        }
    }

    package func pairing(listing count: UInt32 = defaultListedAccounts) throws -> Pairing {
        let accounts: Pairing.Accounts =
            switch source {
            case .lone(let key): .list([Pairing.Account(key: key.publicKey, path: nil)])
            case .tree(let root, let scheme):
                if let branch = scheme.branch {
                    .range(try Self.range(under: root, at: scheme.accountPath, branch: branch))
                } else {
                    .list(try self.accounts(at: 0..<count))
                }
            }
        return Pairing(device: Pairing.ourDevice, fingerprint: fingerprint, accounts: accounts)
    }

    /// A wallet that is a single private key gives that key for every path.
    func key(at path: DerivationPath) throws -> PrivateKey { try Self.key(of: source, at: path) }

    private static func key(of source: Source, at path: DerivationPath) throws -> PrivateKey {
        switch source {
        case .lone(let key): key
        case .tree(let root, _): try root.descendant(path).privateKey()
        }
    }

    private static func range(under root: ExtendedPrivateKey, at path: DerivationPath, branch: [UInt32]) throws
        -> Pairing.KeyRange
    {
        let parent: Fingerprint = try root.descendant(DerivationPath(path.steps.dropLast())).fingerprint()
        let xpub = Xpub(try root.descendant(path).extendedPublicKey(), path: path, parent: parent)
        return Pairing.KeyRange(xpub: xpub, path: path, branch: branch)
    }
}
