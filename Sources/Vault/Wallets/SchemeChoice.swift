import Ethereum
import Failures
import Keys
import Platform

/// Holds what a person has said about a wallet's derivation paths. What they left open has a default, or is searched
/// for.
package struct SchemeChoice {
    private static let searchedAccounts: Range<UInt32> = 0..<5
    private static let searchedIndexes: Range<UInt32> = 0..<20

    private let layout: PathScheme.Layout?
    private let coinType: UInt32?
    private let account: UInt32?
    package let expected: Address?

    package init(layout: PathScheme.Layout?, coinType: UInt32?, account: UInt32?, expected: Address?) {
        self.layout = layout
        self.coinType = coinType
        self.account = account
        self.expected = expected
    }

    /// Returns the keyring, and the index in it of the expected address. `usual` fills in what the person left open.
    package func keyring(for secret: WalletSecret, passphrase: Secret?, usual: PathScheme = .standard) throws -> (
        keyring: Keyring, index: Int?
    ) {
        let first = PathScheme(
            layout: layout ?? usual.layout, coinType: coinType ?? usual.coinType, account: account ?? usual.account)
        let keyring = try Keyring(secret, passphrase: passphrase, scheme: first)
        guard let expected else { return (keyring, nil) }
        if let index = try keyring.index(of: expected, in: 0..<Wallet.searchDepth) { return (keyring, index) }
        guard keyring.scheme != nil else {
            throw Failure(.mismatch, "the key's address is \(keyring.address), not \(expected)", next: "Check both")
        }
        for scheme in candidates {
            let other = try Keyring(secret, passphrase: passphrase, scheme: scheme)
            if let index = try other.index(of: expected, in: Self.searchedIndexes) { return (other, index) }
        }
        throw Failure(
            .mismatch, "no scheme that was tried gives \(expected) from this secret",
            next:
                "Check the address and any passphrase, or give \(option: "coin-type") and \(option: "account"). Nothing was imported"
        )
    }

    /// Lower accounts come first, so that Ledger Live's second address is not taken for BIP-44's second account.
    private var candidates: [PathScheme] {
        let coinTypes: [UInt32] = coinType.map { [$0] } ?? PathScheme.defaultCoinTypes
        let layouts: [PathScheme.Layout] = layout.map { [$0] } ?? PathScheme.Layout.allCases
        return (account.map { [$0] } ?? Array(Self.searchedAccounts)).flatMap { account in
            coinTypes.flatMap { coinType in layouts.map { PathScheme(layout: $0, coinType: coinType, account: account) }
            }
        }
    }
}

extension Keyring {
    fileprivate func index(of address: Address, in indexes: Range<UInt32>) throws -> Int? {
        address == self.address ? 0 : try accounts(at: indexes).firstIndex { $0.address == address }
    }
}
