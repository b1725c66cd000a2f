import Failures
import Platform

/// Opens other programs' keystores with one password. Files that share a salt cost one derivation between them.
package final class KeystoreOpener {
    /// The password is tried as given, which geth uses, and then in its NFKC form, which ethers uses.
    private let spellings: [Secret]
    private var keys: [[KeyDerivation: DerivedKey]] = [[:], [:]]

    package init(password: Secret) throws {
        let normalized: Secret = try Normalization.nfkc.apply(to: password) ?? password
        spellings = normalized.matches(password) ? [password] : [password, normalized]
    }

    /// The caller must follow this with `Keystore.checkAddresses`, once any passphrase is known.
    package func open(_ keystore: Keystore) throws -> WalletSecret {
        for spelling in spellings.indices {
            if let secret = try open(keystore, spelling: spelling) { return secret }
        }
        throw Failure.wrongKeystorePassword
    }

    private func open(_ keystore: Keystore, spelling: Int) throws -> WalletSecret? {
        switch keystore.content {
        case .presale(let presale):
            return try presale.key(password: spellings[spelling]).map(WalletSecret.key)
        case .encrypted(let secret, let kind):
            let key: DerivedKey =
                try keys[spelling][secret.derivation] ?? secret.derivation.derive(from: spellings[spelling])
            keys[spelling][secret.derivation] = key
            return try secret.decrypt(with: key).map(kind.decode)
        }
    }
}
