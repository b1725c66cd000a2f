import Accounts
import Codecs
import Ethereum

/// One asset moving once, as one watched address saw it.
package struct Movement: Sendable {
    /// Within a transaction its own value comes first, then what contracts paid, then its logs by their index.
    enum Step {
        static let transaction: Int = -2
        static let internalPayment: Int = -1
    }

    package let time: UInt64
    package let block: UInt64
    /// The transaction's index in its block.
    package let position: UInt64
    var step: Int = Step.transaction
    /// Counts the movements of one step.
    var part: Int = 0
    package let address: Address
    /// A withdrawal from the beacon chain has no hash.
    package let hash: Hash?
    package var asset: AssetID = .coin
    /// An NFT's id.
    package var item: UInt256?
    package let sender: Address
    package let recipient: Address
    package let amount: UInt256
    /// The transaction's fee, on one of its sender's movements.
    package var fee: UInt256?
    /// Whether the address itself sent the transaction.
    var isSigned: Bool = false
    var isFailed: Bool = false
    /// The id of the payment that caused the movement, if we drafted one.
    package var payment: UUID?
    /// The row of a watched Safe's transaction that caused it.
    package var safeRow: SafeRowID?

    package var logIndex: Int? { step >= 0 ? step : nil }
    package var counterparty: Address { sender == address ? recipient : sender }

    /// The balances that it changes: its asset's, and the coin's if it carries a fee.
    var holdings: [BalanceKey] {
        [BalanceKey(address: address, asset: asset)] + (fee == nil ? [] : [BalanceKey(address: address, asset: .coin)])
    }

    package func received(of other: AssetID) -> UInt256 {
        asset == other && item == nil && recipient == address ? amount : 0
    }
    package func sent(of other: AssetID) -> UInt256 { asset == other && item == nil && sender == address ? amount : 0 }
    package func fee(in other: AssetID) -> UInt256 { other == .coin ? fee ?? 0 : 0 }

    func change(in other: AssetID) throws -> SignedAmount {
        try SignedAmount(received(of: other)).minus(SignedAmount(sent(of: other))).minus(SignedAmount(fee(in: other)))
    }
}
