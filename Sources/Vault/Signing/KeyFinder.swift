import Codecs
import Envelope
import Ethereum
import Failures
import Keys

/// Finds the key of an address. It opens each wallet at most once, and asks for a passphrase only where the public
/// keys cannot rule the wallet out.
final class KeyFinder {
    struct Find {
        let wallet: Wallet
        /// Nil for a lone key.
        let path: DerivationPath?
        let key: PrivateKey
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
    func find(_ address: Address, hint: KeyHint) throws -> Find {
        for wallet in try likeliestFirst(for: address, hint: hint) {
            guard let path = try path(of: address, in: wallet, hint: hint) else { continue }
            let key: PrivateKey = try keyring(of: wallet).key(at: path)
            if key.address == address { return Find(wallet: wallet, path: wallet.kind == .key ? nil : path, key: key) }
        }
        let place: String = hint.path.map { "at \($0) in any wallet" } ?? "among any wallet's first 1,000 addresses"
        throw Failure(
            .notOurs, "\(address) is not a key of this vault, and is not \(place)",
            next: "Check the address, and that this is the right signer and home")
    }

    private func likeliestFirst(for address: Address, hint: KeyHint) throws -> [Wallet] {
        let ranked: [(rank: Int, wallet: Wallet)] = try vault.manifest.wallets.map { wallet in
            let isShown: Bool = try wallet.address == address || hint.path.flatMap(wallet.address(at:)) == address
            let isNamed: Bool = wallet.fingerprint == hint.fingerprint
            let isBlind: Bool = wallet.hasPassphrase && wallet.scheme?.branch == nil
            return ((isShown ? 0 : isNamed ? 4 : 8) + (wallet.hasPassphrase ? 1 : 0) + (isBlind ? 1 : 0), wallet)
        }
        return ranked.sorted { $0.rank < $1.rank }.map(\.wallet)
    }

    /// Nil if the address cannot be in the wallet.
    private func path(of address: Address, in wallet: Wallet, hint: KeyHint) throws -> DerivationPath? {
        guard let scheme = wallet.scheme else { return wallet.address == address ? DerivationPath([]) : nil }
        guard let path = hint.path else {
            return wallet.address == address ? scheme.path(at: 0) : try firstPaths(of: wallet)[address]
        }
        if let shown = try wallet.address(at: path) { return shown == address ? path : nil }
        return wallet.hasPassphrase && hint.fingerprint ?? wallet.fingerprint != wallet.fingerprint ? nil : path
    }

    private func firstPaths(of wallet: Wallet) throws -> [Address: DerivationPath] {
        if let known = paths[wallet.id] { return known }
        let indexes: Range<UInt32> = 0..<Wallet.searchDepth
        let accounts: [Pairing.Account] =
            try wallet.pairing.capacity == nil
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
    /// Where the vault has the key of `address`. Throws `not-ours` if nowhere.
    package func owner(of address: Address, passphrase: @escaping PassphraseSource) throws -> (
        wallet: Wallet, path: DerivationPath?
    ) {
        let find: KeyFinder.Find = try KeyFinder(in: self, passphrase: passphrase).find(address, hint: KeyHint())
        return (find.wallet, find.path)
    }
}
