import Codecs
import Ethereum

/// Which of an account's used nonces the recovered drafts do not explain. It asks neither the node nor the store.
package struct NonceAudit: Equatable {
    package let address: Address
    package let isSafe: Bool
    /// The first nonce that went to something which no signer is known to have signed.
    package let firstForeign: UInt64?
    /// The first nonce for which something was signed, while the node cannot show what used it.
    package let firstUnproven: UInt64?
    package let hasMoreForeign: Bool
    let next: UInt64

    /// `explained` are the nonces that are proven to be ours, and `unproven` those that may be.
    init(of address: Address, isSafe: Bool, used: Range<UInt64>, explained: Set<UInt64>, unproven: Set<UInt64>) {
        // A delegatecall can write any nonce to a Safe, so the range is never walked to its end.
        let foreign = Array(used.lazy.filter { !explained.contains($0) && !unproven.contains($0) }.prefix(2))
        self.address = address
        self.isSafe = isSafe
        firstForeign = foreign.first
        firstUnproven = unproven.subtracting(explained).filter(used.contains).min()
        hasMoreForeign = foreign.count > 1
        next = used.upperBound
    }

    package var firstUnexplained: UInt64? { [firstForeign, firstUnproven].compactMap { $0 }.min() }
}
