import Codecs
import Ethereum
import Failures
import Keys

extension PathScheme {
    /// These are the coin types of Ethereum and its kin, and the 1 that test networks share.
    package static let defaultCoinTypes: [UInt32] = Keystore.Account.ethereumCoinTypes + [1]

    /// Describes the scheme as in `bip44, from m/44'/60'/0'/0/0`.
    package var summary: String { "\(layout.rawValue), from \(path(at: 0))" }

    package var members: JSON {
        ["layout": layout.rawValue, "coinType": coinType, "account": account, "firstPath": path(at: 0)]
    }

    init(members json: JSON) throws {
        let coinType: UInt32 = try json.required("coinType")
        let account: UInt32 = try json.required("account")
        guard max(coinType, account) <= Self.lastIndex else { throw Failure.malformed("a number is too large") }
        self.init(layout: try json.required("layout"), coinType: coinType, account: account)
    }

    /// Gives nil unless `path` is an address's path in the BIP-44 or the Ledger legacy layout.
    init?(firstPath path: DerivationPath) {
        guard let coinType = path.coinType, path.steps.count >= 4, let index = path.steps.last else { return nil }
        let account: UInt32 = path.steps[2] & ~DerivationPath.hardened
        guard max(coinType, account) <= Self.lastIndex else { return nil }
        self.init(layout: path.steps.count == 4 ? .ledgerLegacy : .bip44, coinType: coinType, account: account)
        guard self.path(at: index) == path else { return nil }
    }
}
