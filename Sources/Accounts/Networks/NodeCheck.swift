import Failures
import Node

/// What one of a network's nodes serves, or why it could not be asked.
package struct NodeCheck {
    package let url: ServerURL
    package let result: Result<NodeCapabilities, Failure>
}

extension Network {
    /// Probes each node alone, so that no spare answers for another. It fails only if none can be used.
    package func checkNodes(timeoutSeconds: Int) throws -> [NodeCheck] {
        guard !looksDead else { throw deadFailure }
        let route = Route(proxy: proxy, timeoutSeconds: timeoutSeconds)
        let checks: [NodeCheck] = try urls.map { url in
            do {
                let probe = try NodeProbe(url, chainID: chainID, by: route)
                return NodeCheck(url: url, result: .success(try probe.capabilities()))
            } catch let failure as Failure {
                return NodeCheck(url: url, result: .failure(failure))
            }
        }
        let failures: [Failure] = checks.compactMap {
            if case .failure(let failure) = $0.result { failure } else { nil }
        }
        if failures.count == checks.count, let first = failures.first { throw first }
        return checks
    }
}

/// Something that a node withholds. The raw values are part of `network check --json`.
package enum NodeLimit: String, CaseIterable, Sendable {
    case catchingUp = "catching-up"
    case noLogs = "no-logs"
    case logsByContract = "logs-by-contract"
    case narrowLogs = "narrow-logs"
    case noOldLogs = "no-old-logs"
    case noOldState = "no-old-state"
    case smallBatches = "small-batches"
    case noFinality = "no-finality"
    case finalityUnknown = "finality-unknown"
    case noBlockReceipts = "no-block-receipts"

    package static func all(of node: NodeCapabilities) -> [NodeLimit] { allCases.filter { $0.applies(to: node) } }

    private func applies(to node: NodeCapabilities) -> Bool {
        let servesLogs: Bool = node.logs != .refused
        // A long range also reaches far back, and may have been refused for that.
        let isRangeTooOld: Bool = node.logDepth.refusal != nil && node.logRange.blocks >= node.logDepth.blocks
        let isRangeLimited: Bool = node.logRange.refusal != nil && !isRangeTooOld
        return switch self {
        case .catchingUp: node.blocksBehind > Node.maxBlocksBehind
        case .noLogs: !servesLogs
        case .logsByContract: node.logs == .byContract
        case .narrowLogs: servesLogs && isRangeLimited && node.logRange.blocks < 1000
        case .noOldLogs: servesLogs && node.logDepth.refusal != nil
        case .noOldState: node.stateDepth.refusal != nil
        case .smallBatches: node.batchSize < 100
        case .noFinality: node.finality == .unsupported
        case .finalityUnknown: if case .unknown = node.finality { true } else { false }
        case .noBlockReceipts: !node.hasBlockReceipts
        }
    }
}
