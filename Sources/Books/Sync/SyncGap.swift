import Codecs
import Ethereum

/// Something that a sync has not read, although it did not fail.
package enum SyncGap: Hashable, Sendable {
    case logsWithheld(ClosedRange<UInt64>, reason: String)
    /// The node searches only the logs of contracts that we name.
    case logsByContract
    /// The blocks hold something that no state of the node shows, and were not read one by one.
    case blocksSkipped(ClosedRange<UInt64>)
    /// The address has or had code, so coin can come and go between two equal balances.
    case accountWithCode(Address, ClosedRange<UInt64>)

    package var code: String {
        switch self {
        case .logsWithheld: "logs-withheld"
        case .logsByContract: "logs-by-contract"
        case .blocksSkipped: "blocks-skipped"
        case .accountWithCode: "account-with-code"
        }
    }

    package var blocks: ClosedRange<UInt64>? {
        switch self {
        case .logsWithheld(let blocks, _), .blocksSkipped(let blocks), .accountWithCode(_, let blocks): blocks
        case .logsByContract: nil
        }
    }
}
