import Codecs
import Ethereum
import Failures

/// What one node served when it was asked.
package struct NodeCapabilities: Equatable, Sendable {
    /// How large a request a node served, in blocks.
    package struct Reach: Equatable, Sendable {
        /// The largest request that the node served, or zero if it served none.
        package var blocks: UInt64 = 0
        /// Why the node refused the next request, safe to print. It is nil if the node served all that were tried.
        package var refusal: String?
    }

    package enum Logs: String, Sendable {
        case anyContract = "any-contract"
        /// A filter must name the contracts whose logs it wants.
        case byContract = "by-contract"
        case refused
    }

    package var head: UInt64
    package var blocksBehind: UInt64
    /// The longest of the tried batches that the node took. It is one if the node takes no batches.
    package var batchSize: Int
    package var logs: Logs
    /// How many blocks one query of logs may span.
    package var logRange: Reach
    package var logDepth: Reach
    package var stateDepth: Reach
    package var finality: Finality
    package var hasBlockReceipts: Bool
    /// The node's estimate of `gasOfIdleTransaction`.
    package var idleGas: UInt64?
}

/// Finds out what a node serves. It asks only about an address that nobody holds, so the node learns nothing of ours.
package struct NodeProbe {
    package static let batchSizes: [Int] = [100, 10, 2]
    private static let logRanges: [UInt64] = [1, 10, 100, 1000, 10_000, 100_000]
    private static let depths: [UInt64] = [10, 100, 1000, 10_000, 100_000, 1_000_000]

    private let endpoint: Endpoint
    private let head: UInt64

    /// Fails if the node cannot be reached, or serves another chain.
    package init(_ url: ServerURL, chainID: ChainID, by route: Route) throws {
        endpoint = try Endpoint(url, by: route)
        let stated: ChainID = try endpoint.ask(.chainID)
        guard stated == chainID else { throw Failure.wrongChain(of: url, stated: stated, expected: chainID) }
        head = try endpoint.ask(.latestHeader).number
    }

    package func capabilities() throws -> NodeCapabilities {
        let logs: NodeCapabilities.Logs = try logSupport()
        let needsContract: Bool = logs != .anyContract
        // Block 0 is left out, since many nodes keep its state when they have forgotten all that follows.
        let depths: [UInt64] = Self.steps(Self.depths, upTo: head - min(head, 1))
        return NodeCapabilities(
            head: head, blocksBehind: try endpoint.ask(.blocksBehind),
            batchSize: try Self.batchSizes.first(where: takesBatch) ?? 1, logs: logs,
            logRange: try reach(Self.steps(Self.logRanges, upTo: min(recent + 1, 100_000))) { span in
                logsQuery(in: recent + 1 - span...recent, namingContract: needsContract)
            },
            logDepth: try reach(depths) { logsQuery(in: head - $0...head - $0, namingContract: needsContract) },
            stateDepth: try reach(depths) { depth in
                Query("eth_getBalance", Address.nobody, BlockTag.number(head - depth)) { _ = try $0.quantity() }
            },
            finality: try endpoint.ask(.finality), hasBlockReceipts: try refusal(of: blockReceiptsQuery) == nil,
            idleGas: try endpoint.ask(.gasOfIdleTransaction).output)
    }

    /// A block that all the nodes behind one URL have, though they may be a block or two apart.
    private var recent: UInt64 { head - min(head, 2) }

    private var blockReceiptsQuery: Query<Void> {
        Query("eth_getBlockReceipts", BlockTag.number(recent)) { _ = try [Receipt](json: $0) }
    }

    private func logsQuery(in blocks: ClosedRange<UInt64>, namingContract: Bool) -> Query<Void> {
        let topics: [JSON] = [ERC20.transferEvent.topic.json, .string(Address.nobody.word.prefixedHex)]
        let filter: JSON = [
            "fromBlock": blocks.lowerBound.quantity, "toBlock": blocks.upperBound.quantity, "topics": topics,
            "address": namingContract ? Address.nobody : nil,
        ]
        return Query("eth_getLogs", filter.omittingNulls) { _ = try [JSON](json: $0) }
    }

    private func logSupport() throws -> NodeCapabilities.Logs {
        if try refusal(of: logsQuery(in: recent...recent, namingContract: false)) == nil { return .anyContract }
        return try refusal(of: logsQuery(in: recent...recent, namingContract: true)) == nil ? .byContract : .refused
    }

    private func takesBatch(of size: Int) throws -> Bool {
        do {
            return try endpoint.answersInOneRequest(Array(repeating: Query<ChainID>.chainID.calls[0], count: size))
        } catch is Failure {
            return false
        }
    }

    /// The requests grow, so that a node that refuses by timing out is waited for only once.
    private func reach(_ steps: [UInt64], _ query: (UInt64) -> Query<Void>) throws -> NodeCapabilities.Reach {
        var reach = NodeCapabilities.Reach()
        for step in steps {
            reach.refusal = try refusal(of: query(step))
            guard reach.refusal == nil else { break }
            reach.blocks = step
        }
        return reach
    }

    /// Nodes also refuse by an HTTP status or by silence, so any failure counts.
    private func refusal(of query: Query<Void>) throws -> String? {
        do {
            try endpoint.ask(query)
            return nil
        } catch let failure as Failure {
            return failure.cause
        }
    }

    private static func steps(_ steps: [UInt64], upTo last: UInt64) -> [UInt64] {
        steps.filter { $0 < last } + (last > 0 ? [last] : [])
    }
}
