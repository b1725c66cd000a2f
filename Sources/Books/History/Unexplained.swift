import Accounts
import Codecs
import Ethereum

/// A change in a balance that no movement accounts for.
package struct Unexplained: Sendable, JSONConvertible {
    package let id: EntryID
    package let account: Account
    package let chainID: ChainID
    package let currency: AssetInfo
    package let amount: SignedAmount
    /// The block of the checkpoint at which the change showed.
    package let block: UInt64
    package let time: UInt64
    package let label: Label
    /// Whether it is a gain of coin that is known to have come in that very block, and not at some time before.
    let isCoinOfItsBlock: Bool

    package var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "token": currency.id.contract,
            "symbol": currency.denomination.symbol, "decimals": currency.denomination.decimals, "amount": amount,
            "block": block, "time": Timestamp.text(time), "chainId": chainID, "id": id, "category": label.category,
            "memo": label.memo,
        ]
    }
}
