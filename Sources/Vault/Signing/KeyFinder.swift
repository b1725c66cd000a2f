import Codecs
import Envelope
import Ethereum
import Failures
import Keys

/// Finds the key of an address. It opens each wallet at most once, and asks for a passphrase only where the public
/// keys cannot rule the wallet out.
final class KeyFinder {
    struct FoundKey {
        let wallet: Wallet
        /// A wallet that is a single private key has no path.
        let path: DerivationPath?
        let key: PrivateKey
    }

    /// Why a wallet may hold an address. The strongest evidence comes first.
    private enum Evidence: Comparable {
        case publicKeysGiveAddress
        case fingerprintMatches
        case nothing
    }

    /// When a wallet would make the person type a passphrase. The least trouble comes first.
    private enum PassphraseNeed: Comparable {
        case never
        case toSign
        case toSearch
    }

    private let vault: Vault
    private let passphrase: PassphraseSource
    private var keyrings: [UUID: Keyring] = [:]
    private var paths: [UUID: [Address: DerivationPath]] = [:]

    init(in vault: Vault, passphrase: @escaping PassphraseSource) {
        self.vault = vault
        self.passphrase = passphrase
    }

    /// The hint only says where to look: the key that is found must give the address.
    func find(_ address: Address, hint: KeyHint) throws -> FoundKey {
        for wallet in try likeliestFirst(for: address, hint: hint) {
            guard let path = try path(of: address, in: wallet, hint: hint) else { continue }
            let key: PrivateKey = try keyring(of: wallet).key(at: path)
            guard key.address == address else { continue }
            return FoundKey(wallet: wallet, path: wallet.kind == .key ? nil : path, key: key)
        }
        let place: String = hint.path.map { "at \($0) in any wallet" } ?? "among any wallet's first 1,000 addresses"
        throw Failure(
            .notOurs, "\(address) is not a key of this vault, and is not \(place)",
            next: "Check the address, and that this is the right signer and home")
    }

    private func likeliestFirst(for address: Address, hint: KeyHint) throws -> [Wallet] {
        let ranked = try vault.manifest.wallets.map { wallet in
            (wallet: wallet, evidence: try evidence(for: address, in: wallet, hint: hint), need: passphraseNeed(wallet))
        }
        return ranked.sorted { ($0.evidence, $0.need) < ($1.evidence, $1.need) }.map(\.wallet)
    }

    private func evidence(for address: Address, in wallet: Wallet, hint: KeyHint) throws -> Evidence {
        if wallet.address == address { return .publicKeysGiveAddress }
        if let path = hint.path, try wallet.address(at: path) == address { return .publicKeysGiveAddress }
        return wallet.fingerprint == hint.fingerprint ? .fingerprintMatches : .nothing
    }

    private func passphraseNeed(_ wallet: Wallet) -> PassphraseNeed {
        guard wallet.hasPassphrase else { return .never }
        let derivesFromPublicKey = wallet.scheme?.branch != nil
        return derivesFromPublicKey ? .toSign : .toSearch
    }

    /// Returns the path to try for the address, or nil if the address cannot be in the wallet.
    private func path(of address: Address, in wallet: Wallet, hint: KeyHint) throws -> DerivationPath? {
        guard let scheme = wallet.scheme else { return wallet.address == address ? DerivationPath([]) : nil }
        guard let path = hint.path else {
            return wallet.address == address ? scheme.path(at: 0) : try firstPaths(of: wallet)[address]
        }
        if let derived = try wallet.address(at: path) { return derived == address ? path : nil }
        // Only the secret can tell now. Trying it is not worth a passphrase prompt if the hint names another wallet.
        let hintNamesAnotherWallet = hint.fingerprint != nil && hint.fingerprint != wallet.fingerprint
        if wallet.hasPassphrase && hintNamesAnotherWallet { return nil }
        return path
    }

    private func firstPaths(of wallet: Wallet) throws -> [Address: DerivationPath] {
        if let known = paths[wallet.id] { return known }
        let indexes: Range<UInt32> = 0..<Wallet.searchDepth
        let pairingDerivesAll = wallet.pairing.capacity == nil
        let accounts: [Pairing.Account] =
            try pairingDerivesAll
            ? wallet.pairing.accounts(at: indexes) : keyring(of: wallet).accounts(at: indexes)
        let found = Dictionary(keepingFirst: accounts.map { ($0.address, $0.path) }).compactMapValues(\.self)
        paths[wallet.id] = found
        return found
    }

    private func keyring(of wallet: Wallet) throws -> Keyring {
        let keyring: Keyring = try keyrings[wallet.id] ?? vault.keyring(of: wallet, passphrase: passphrase)
        keyrings[wallet.id] = keyring
        return keyring
    }
}

extension Vault {
    /// Returns the wallet and path that hold the key of `address`. Throws `not-ours` if none does.
    package func owner(of address: Address, passphrase: @escaping PassphraseSource) throws -> (
        wallet: Wallet, path: DerivationPath?
    ) {
        let found = try KeyFinder(in: self, passphrase: passphrase).find(address, hint: KeyHint())
        return (found.wallet, found.path)
    }
}
