import Accounts
import Codecs
import Failures
import Node

/// Finds a block by its time.
package struct BlockSearch: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    package func firstBlock(since time: UInt64) throws -> UInt64 {
        let head: BlockRef = try node.ask(.head)
        guard time <= head.time else {
            throw Failure(.usage, "\(network.name) has no block of \(Day(of: time)) yet", next: "Give an earlier date")
        }
        return try lastBlock(before: time, upTo: head) + 1
    }

    /// The last block that is older than `time`, or block 0 if there is none.
    package func lastBlock(before time: UInt64, upTo head: BlockRef) throws -> UInt64 {
        var (low, high): (UInt64, UInt64) = (0, head.number)
        while low < high {
            let middle: UInt64 = (low + high + 1) / 2
            // A block that the node has pruned is an old one.
            let isEarlier: Bool = try unlessPruned { try node.ask(.stamp(middle))?.time ?? 0 < time } ?? true
            (low, high) = isEarlier ? (middle, high) : (low, middle - 1)
        }
        return low
    }
}
