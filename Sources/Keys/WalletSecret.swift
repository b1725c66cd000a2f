import Ethereum
import Platform

/// What a wallet's keys come from.
package enum WalletSecret {
    case key(PrivateKey)
    case mnemonic(Mnemonic)
    case masterSecret(MasterSecret)

    /// The top of the BIP-32 tree, which a lone key does not have. Only a mnemonic takes the passphrase.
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
