import Codecs

/// A path scheme says where a wallet's addresses are in its BIP-32 tree.
public struct PathScheme: Hashable, Sendable {
    public enum Layout: String, CaseIterable, Sendable, JSONReadable {
        /// m/44'/coin'/account'/0/index
        case bip44
        /// m/44'/coin'/index'/0/0, with the index counted on from the account
        case ledgerLive = "ledger-live"
        /// m/44'/coin'/account'/index
        case ledgerLegacy = "ledger-legacy"
    }

    public static let standard = PathScheme(layout: .bip44, coinType: 60, account: 0)
    /// No index, account or coin type may exceed this, so that two of them add up to less than a hardened step.
    public static let lastIndex: UInt32 = (1 << 30) - 1

    public let layout: Layout
    public let coinType: UInt32
    public let account: UInt32

    /// `coinType` and `account` must be at most `lastIndex`.
    public init(layout: Layout, coinType: UInt32, account: UInt32) {
        self.layout = layout
        self.coinType = coinType
        self.account = account
    }

    public var accountPath: DerivationPath { accountPath(account) }

    /// The branch leads from the account's key to the parent of all addresses. It is nil if each address has an account
    /// of its own.
    public var branch: [UInt32]? {
        switch layout {
        case .bip44: [0]
        case .ledgerLegacy: []
        case .ledgerLive: nil
        }
    }

    public func path(at index: UInt32) -> DerivationPath {
        guard let branch else { return accountPath(account + index).appending([0, 0]) }
        return accountPath.appending(branch + [index])
    }

    private func accountPath(_ account: UInt32) -> DerivationPath {
        DerivationPath([44, coinType, account].map { $0 | DerivationPath.hardened })
    }
}
