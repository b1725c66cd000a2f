import Ethereum
import Platform

/// A wallet's keys all come from this secret.
package enum WalletSecret {
    case key(PrivateKey)
    case mnemonic(Mnemonic)
    case masterSecret(MasterSecret)

    /// Returns the top of the BIP-32 tree, or nil for a single private key. Only a mnemonic takes the passphrase.
    package func root(passphrase: Secret?) throws -> ExtendedPrivateKey? {
        switch self {
        case .key: nil
        case .mnemonic(let mnemonic): try ExtendedPrivateKey(seed: mnemonic.seed(passphrase: passphrase))
        case .masterSecret(let secret): try ExtendedPrivateKey(seed: secret.bytes)
        }
    }

    package func matches(_ other: WalletSecret) -> Bool {
        switch (self, other) {
        case (.key(let ours), .key(let theirs)): ours.bytes.matches(theirs.bytes)
        case (.mnemonic(let ours), .mnemonic(let theirs)): ours.phrase.matches(theirs.phrase)
        case (.masterSecret(let ours), .masterSecret(let theirs)): ours.bytes.matches(theirs.bytes)
        default: false
        }
    }
}
