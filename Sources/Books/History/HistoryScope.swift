import Accounts
import Codecs
import Database
import Ethereum

/// The part of the books that is read.
package struct HistoryScope: Sendable {
    package let accounts: [Account]
    package let period: Period
    /// A group's books are closed to our other wallets, so a move to one of those is no transfer.
    let isGroup: Bool
    /// The name, or the address in lower case, of the one other party whose entries are wanted.
    package let party: String?

    /// `wallet` names a wallet, one of its addresses or a group. Without it, all wallets are read.
    package init(of wallet: String? = nil, during period: Period = .always, party: String? = nil, in store: Store)
        throws
    {
        accounts = try AccountTable(store).accounts(wallet)
        self.period = period
        isGroup = try wallet.flatMap(GroupTable(store).findGroup(named:)) != nil
        self.party = try party.map { Address.looksLike($0) ? try Address(parsing: $0).bytes.prefixedHex : $0 }
    }
}
