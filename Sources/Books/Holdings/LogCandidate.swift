import Accounts
import Codecs
import Ethereum
import Node

/// Something that a log says an address once received or granted. Only its contract can say whether it still holds.
struct LogCandidate {
    let account: Account
    let kind: TokenEvent.Kind
    let contract: Address
    /// `spender` and `item` are zero where the log has none.
    let spender: Address
    let item: UInt256

    func ask(_ function: ABIFunction, _ arguments: ABIValue..., of other: Address? = nil, at block: UInt64)
        -> Query<Execution<Bytes>>
    {
        .call(Call(to: other ?? contract, data: function.calldata(arguments)), at: .number(block))
    }
}
