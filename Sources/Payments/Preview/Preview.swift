import Accounts
import Codecs
import Ethereum
import Failures

/// What a node says that a draft would do to an account's balances. It is for the person at the watcher, and is no
/// part of a request.
package struct Preview: Sendable {
    package struct Entry: Sendable {
        package let change: BalanceChange
        /// For an unverified token this is what its own contract says, or nil if that was not asked.
        package let denomination: Denomination?
        /// Whether the asset is the coin, or a token that is built in or was added.
        package let isVerified: Bool
    }

    /// A contract can log any number of transfers, so only this many are put into words.
    static let mostInWords: Int = 12

    package let account: Address
    package let entries: [Entry]

    /// Verified assets come first, so that no contract can crowd them out, and losses come before gains.
    init(of account: Address, changes: [BalanceChange], known: [AssetInfo], stated: [Address: Denomination]) {
        let verified = Dictionary(keepingFirst: known.map { ($0.id, $0.denomination) })
        self.account = account
        entries = changes.map { change in
            Entry(
                change: change, denomination: verified[change.asset] ?? change.asset.contract.flatMap { stated[$0] },
                isVerified: verified[change.asset] != nil)
        }.sorted { $0.rank < $1.rank }
    }

    package var sentence: String {
        let opening: String = "The node expects this to change"
        guard !entries.isEmpty else { return "\(opening) no balance of \(account), apart from the fee." }
        let rest: Int = entries.count - Self.mostInWords
        let parts: [String] = entries.prefix(Self.mostInWords).map(\.words) + (rest > 0 ? ["and \(rest) more"] : [])
        return "\(opening) the balances of \(account), apart from the fee: \(parts.joined(separator: ", "))."
    }
}

extension Preview: JSONConvertible {
    package var json: JSON { ["address": account, "changes": entries] }
}

extension Preview.Entry: JSONConvertible {
    package var json: JSON {
        [
            "token": change.asset, "tokenId": change.item, "symbol": denomination?.symbol,
            "decimals": denomination?.decimals, "amount": change.amount, "verified": isVerified,
        ]
    }

    fileprivate var rank: Int { (isVerified ? 0 : 2) + (change.amount.isNegative ? 0 : 1) }

    /// An unverified token's symbol never stands beside the amount, where it could pass for another token's.
    fileprivate var words: String {
        let sign: String = change.amount.isNegative ? "-" : "+"
        let amount: UInt256 = change.amount.magnitude
        let contract: String = change.asset.contract?.description ?? ""
        if let item = change.item { return "\(sign)\(amount) of NFT #\(item) of \(contract)" }
        guard let denomination else { return "\(sign)\(amount) units of the unverified token \(contract)" }
        guard !isVerified else { return sign + denomination.format(amount) }
        return "\(sign)\(denomination.number(amount)) of the unverified token \(contract) "
            + "(which calls itself \(denomination.symbol.quoted))"
    }
}
