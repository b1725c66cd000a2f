import Envelope
import Ethereum

/// Recognises a secret that the vault holds already.
package struct DuplicateWalletIndex {
    private struct Identity: Hashable {
        let fingerprint: Fingerprint
        let address: Address
        let scheme: PathScheme?
    }

    private var names: [Identity: String] = [:]
    private var labels: [Address: String] = [:]
    /// These wallets' addresses are not in `labels` yet. Deriving them is slow, and only a single private key calls for
    /// it.
    private var unlisted: [Wallet]

    package init(_ wallets: [Wallet]) {
        unlisted = wallets
        for wallet in wallets {
            names[Identity(fingerprint: wallet.fingerprint, address: wallet.address, scheme: wallet.scheme)] =
                wallet.name
        }
    }

    /// Returns the name of the wallet that holds this secret already, or else records it under `name` and returns nil.
    /// The same words with another path scheme count as new.
    package mutating func admit(_ keyring: Keyring, as name: String) throws -> String? {
        let identity = Identity(fingerprint: keyring.fingerprint, address: keyring.address, scheme: keyring.scheme)
        let holder: String? = try names[identity] ?? (keyring.kind == .key ? label(of: keyring.address) : nil)
        if holder == nil { names[identity] = name }
        return holder
    }

    private mutating func label(of address: Address) throws -> String? {
        while labels[address] == nil, let wallet = unlisted.popLast() {
            labels.merge(try wallet.labels(count: Wallet.searchDepth)) { first, _ in first }
        }
        return labels[address]
    }
}
