import Ethereum
import Failures
import Keys
import Platform

/// Gets a wallet's BIP-39 passphrase from the person. It is never stored.
package typealias PassphraseSource = (_ walletName: String) throws -> Secret

extension Vault {
    /// Adds all of the wallets, or none.
    package func add(_ keyrings: [(name: String, keyring: Keyring)]) throws -> [Wallet] {
        let wallets: [Wallet] = try keyrings.map { try Wallet(named: $0.name, for: $0.keyring) }
        try change { pending in
            var duplicates = DuplicateWalletIndex(pending.manifest.wallets)
            for (wallet, keyring) in zip(wallets, keyrings.map(\.keyring)) {
                try Wallet.check(name: wallet.name, isFreeAmong: pending.manifest.wallets)
                let holder = try duplicates.admit(keyring, as: wallet.name)
                if let holder {
                    throw Failure(
                        .exists, "the vault holds this secret already, as \(holder.quoted) (\(keyring.address))",
                        next: "Use that wallet")
                }
                try pending.put(wallet, holding: keyring.secret)
                pending.record(.wallet, "Added the wallet \(wallet.name), first address \(wallet.address)")
            }
        }
        return wallets
    }

    package func rename(_ name: String, to newName: String) throws {
        try change { pending in
            var wallet: Wallet = try pending.manifest.wallet(named: name)
            try Wallet.check(name: newName, isFreeAmong: pending.manifest.wallets.filter { $0.id != wallet.id })
            wallet.name = newName
            pending.manifest.trust.policy.rename(.wallet(wallet.address), to: newName)
            try pending.put(wallet, holding: secret(of: wallet))
            pending.record(.wallet, "Renamed the wallet \(name) to \(newName)")
        }
    }

    package func remove(_ wallet: Wallet) throws {
        try change { pending in
            guard pending.manifest.wallets.contains(where: { $0.id == wallet.id }) else { throw wallet.isGone }
            pending.manifest.wallets.removeAll { $0.id == wallet.id }
            pending.record(.wallet, "Removed the wallet \(wallet.name), first address \(wallet.address)")
        }
    }

    /// Asks for the passphrase if the wallet has one, and checks that it gives the wallet's keys.
    package func keyring(of wallet: Wallet, passphrase: PassphraseSource) throws -> Keyring {
        let keyring = try Keyring(
            secret(of: wallet), passphrase: wallet.hasPassphrase ? passphrase(wallet.name) : nil,
            scheme: wallet.scheme ?? .standard)
        if keyring.fingerprint == wallet.fingerprint, keyring.address == wallet.address { return keyring }
        guard wallet.hasPassphrase else { throw Failure.damaged(home.kept(wallet.file), "gives another address") }
        throw Failure(
            .wrongPassword, "the passphrase does not give the wallet \(wallet.name.quoted)",
            next: "Try again; every character and space counts")
    }

    /// Journals something that has happened already. A full disk only warns, so that a finished export or backup check
    /// does not seem to have failed.
    func note(_ text: String, about wallet: Wallet, isBackup: Bool) throws {
        do {
            try change { pending in
                if isBackup, let place = pending.manifest.wallets.firstIndex(where: { $0.id == wallet.id }) {
                    pending.manifest.wallets[place].isBackedUp = true
                }
                pending.record(.wallet, text)
            }
        } catch let failure as Failure where failure.code == .disk {
            home.warn("this is not in the journal: \(failure.cause).")
        }
    }
}
