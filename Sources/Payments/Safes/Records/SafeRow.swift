import Codecs
import Envelope
import Ethereum

/// One call of a Safe transaction. Each row has an outcome of its own, since a token can return false for one of them
/// while the others are paid.
package struct SafeRow: DraftedPayment, Equatable {
    package static let sharesNonces: Bool = true

    package let id: UUID
    package let occurrence: Int
    package let chainID: ChainID
    /// The Safe.
    package let sender: Address
    /// The Safe nonce.
    package let nonce: UInt64
    package let call: Call
    package let transfer: Transfer?
    package var claims: Claims
    package var batch: String?
    package var round: Int = 0
    package var formerBatches: [String] = []
    package var firstDrafted: UInt64?
    package var lastDrafted: UInt64?
    package var status: ChainStatus = .unsigned
    package var isDiscarded: Bool = false
    package var isDuplicateAllowed: Bool = false

    package var nonces: [UInt64] { [nonce] }

    /// Whoever executes it pays the fee.
    package func worstCaseCost() -> UInt256 { call.value }
}
