import Accounts
import Ethereum
import Node

/// Sees every transaction before the books store it. The alarm is one.
package protocol ActivityInspector {
    /// Whether the event matters enough to fetch its transaction, where it takes from a watched address.
    func isGuarded(_ event: TokenEvent) -> Bool
    func inspect(_ activities: [Activity], for addresses: Set<Address>) throws
    /// Sees the transactions whose receipts could not be read, which the books therefore do not store yet.
    func inspect(withoutReceipts transactions: [BlockTransaction]) throws
    /// Sees each remainder of coin when it is first worked out.
    func inspect(remainders: [Checkpoint]) throws
}
