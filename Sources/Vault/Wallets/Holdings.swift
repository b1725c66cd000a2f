import Envelope
import Ethereum

/// Recognises a secret that the vault holds already.
package struct Holdings {
    private struct Identity: Hashable {
        let fingerprint: Fingerprint
        let address: Address
        let scheme: PathScheme?
    }

    private var names: [Identity: String] = [:]
    private var labels: [Address: String] = [:]
    /// Wallets whose addresses are not in `labels` yet. Deriving them is slow, and only a lone key calls for it.
    private var unlisted: [Wallet]

    package init(_ wallets: [Wallet]) {
        unlisted = wallets
        for wallet in wallets {
            names[Identity(fingerprint: wallet.fingerprint, address: wallet.address, scheme: wallet.scheme)] =
                wallet.name
        }
    }

    /// Who holds the keyring already. If nobody does, `name` does from now on. The same words in another scheme are new.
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

extension Wallet {
    /// The first addresses, as far as the pairing tells them.
    func labels(count: UInt32) throws -> [(Address, String)] {
        try pairing.accounts(at: 0..<count).enumerated().map { ($1.address, label(at: $0)) }
    }
}
