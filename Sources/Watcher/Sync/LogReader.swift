import Ethereum
import Failures
import Node

/// Reads logs in ranges as long as the node takes.
final class LogReader {
    private let node: Node
    /// How many blocks are asked for at once.
    private(set) var span: UInt64 = 1 << 32
    private var successes: Int = 0

    init(_ node: Node) { self.node = node }

    /// In the chain's order, each once.
    func logs(naming addresses: [Address], in blocks: ClosedRange<UInt64>) throws -> [PlacedLog] {
        var logs: [[UInt64]: PlacedLog] = [:]
        var start: UInt64 = blocks.lowerBound
        while start <= blocks.upperBound {
            let (found, last) = try firstLogs(naming: addresses, in: start...blocks.upperBound)
            for log in found { logs[[log.block, log.transactionIndex, log.index]] = log }
            start = last + 1
        }
        return logs.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.value)
    }

    /// Those of as many of the first blocks as the node gives at once, and the last of these blocks.
    func firstLogs(naming addresses: [Address], in blocks: ClosedRange<UInt64>) throws -> ([PlacedLog], last: UInt64) {
        let filters: [LogFilter] = TokenEvent.filters(for: addresses)
        while true {
            let range: ClosedRange<UInt64> = blocks.clamped(to: 0...blocks.lowerBound + span - 1)
            let results: [Result<[PlacedLog], Refusal>] = try node.ask(.all(filters.map { .logs($0, in: range) }))
            do throws(Refusal) {
                var logs: [PlacedLog] = []
                for result in results { logs += try result.get() }
                // The limit may have been on the results of one busy stretch.
                successes += 1
                if successes.isMultiple(of: 16) { span = min(2 * span, 1 << 32) }
                return (logs, range.upperBound)
            } catch {
                guard range.count > 1 else {
                    throw Failure(
                        .nodeRefused, "the node refuses the logs of block \(range.lowerBound): \(error.reason)",
                        next: "Use another node, or start later with --from-block")
                }
                (span, successes) = (UInt64(range.count / 2), 0)
            }
        }
    }
}
