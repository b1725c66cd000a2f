import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Compares the blocks that we remember with the node's.
package struct ForkFinder: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The last remembered block that the chain still has, if it has replaced later ones. It fails for a node that is
    /// merely behind, since nothing that such a node says is news.
    package func findFork(below head: BlockRef) throws -> UInt64? {
        let all: [BlockRef] = try BlockTable(books).stamps()
        let stamps: [BlockRef] = all.filter { $0.number <= head.number }
        let shared: BlockRef? = try stamps.first { stamp in
            guard stamp != head else { return true }
            guard let current = try node.ask(.stamp(stamp.number)) else { throw ChainMoved() }
            return current == stamp
        }
        guard shared != all.first else { return nil }
        guard shared != stamps.first, let oldest = stamps.last else {
            throw Failure(
                .nodeSlow, "the node is at block \(head.number), behind block \(all[0].number), which we have seen",
                next:
                    "Wait for it, or use another node. If there is no such block, add \(option: "from-block \(head.number)")"
            )
        }
        return shared?.number ?? oldest.number - min(oldest.number, network.finalityDepth)
    }

    /// A node once named a latest block that the chain does not have. If we remember that block, only the person can
    /// tell this from a node that lags now.
    package func forgetFalseBlocks(beyond head: BlockRef, isRestarting: Bool) throws {
        let remembersLaterBlock: Bool = try BlockTable(books).stamps().first?.number ?? 0 > head.number
        let startsFarAhead: Bool = try WatchStartTable(books).watchStarts().values.contains {
            $0 > head.number + network.finalityDepth
        }
        guard remembersLaterBlock ? isRestarting : startsFarAhead else { return }
        try Rollback(books).forgetStartsAndBlocks(after: head.number)
    }
}
