import Accounts
import Codecs
import Failures
import Node
import Terminal

/// What `network check` found, and what follows from it.
package struct NodeCheckReport {
    package let network: Network
    let checks: [NodeCheck]

    package init(network: Network, checks: [NodeCheck]) {
        self.network = network
        self.checks = checks
    }

    package var json: JSON {
        ["network": network.name, "chainId": network.chainID, "nodes": checks.map { json(of: $0) }]
    }

    package func lines(in layout: Layout) -> [Line] {
        Array(checks.map { lines(of: $0, in: layout) }.joined(separator: [Line("")]))
    }

    private func json(of check: NodeCheck) -> JSON {
        switch check.result {
        case .failure(let failure):
            let error: JSON = ["code": failure.code.rawValue, "message": failure.message]
            return ["rpc": check.url.description, "error": error]
        case .success(let node):
            let limits: [JSON] = NodeLimit.all(of: node).map {
                ["code": $0.rawValue, "effect": effect(of: $0), "next": $0.remedy]
            }
            return [
                "rpc": check.url.description, "error": JSON.null, "head": node.head, "logs": node.logs.rawValue,
                "logRange": node.logRange.json, "logDepth": node.logDepth.json, "stateDepth": node.stateDepth.json,
                "batchSize": node.batchSize, "finalized": node.finalizedBlock, "blockReceipts": node.hasBlockReceipts,
                "amsterdam": network.amsterdamStatus(idleGas: node.idleGas).rawValue, "limits": limits,
            ]
        }
    }

    private func lines(of check: NodeCheck, in layout: Layout) -> [Line] {
        switch check.result {
        case .failure(let failure):
            return layout.paragraph(failure.message)
        case .success(let node):
            let advice: [String] = NodeLimit.all(of: node).map { "\(effect(of: $0)) \($0.remedy)" }
            let paragraphs: [String] = advice.isEmpty ? ["It serves all that coldpair asks for."] : advice
            let heading: [(label: String, value: String)] = [("Node", "\(check.url), at block \(node.head)")]
            return layout.fields(heading + facts(of: node)) + paragraphs.flatMap { [Line("")] + layout.paragraph($0) }
        }
    }

    private func facts(of node: NodeCapabilities) -> [(label: String, value: String)] {
        let logs: [(label: String, value: String)] =
            node.logs == .refused
            ? [("Logs", "none: \(node.logRange.refusal ?? "it refused them")")]
            : [
                ("Logs", node.logs == .anyContract ? "of any contract" : "only of contracts that are named"),
                ("Log range", node.logRange.text("a query")), ("Old logs", node.logDepth.text("back")),
            ]
        let finality: String =
            switch node.finality {
            case .finalized(let block): "up to block \(block)"
            case .unsupported: "none"
            case .unknown(let refusal): "unknown: \(refusal.reason)"
            }
        let amsterdam: String =
            switch network.amsterdamStatus(idleGas: node.idleGas) {
            case .active: "active"
            case .due: "due, so drafts leave room for its prices"
            case .notExpected: "not expected; if it is, add the network again with --amsterdam"
            }
        let others: [(label: String, value: String)] = [
            ("Old state", node.stateDepth.text("back")),
            ("Batches", node.batchSize > 1 ? "at least \(node.batchSize) calls" : "none"), ("Finality", finality),
            ("Block receipts", node.hasBlockReceipts ? "served" : "not served"), ("Amsterdam fork", amsterdam),
        ]
        return logs + others
    }

    private func effect(of limit: NodeLimit) -> String {
        switch limit {
        case .catchingUp: "It is still catching up with its chain, so commands pass it over."
        case .noLogs:
            "Without logs it gives no token history, approvals or NFTs. The alarm still sees nonces and balances."
        case .logsByContract: "It shows transfers and approvals only of the tokens that you have added."
        case .narrowLogs: "It gives logs in short ranges, so a long `sync` and `approvals` take many requests."
        case .noOldLogs: "It withholds old logs, so older token history and approvals cannot be read."
        case .noOldState: "It lacks old state, so `sync` may have to read every block to find coin that you received."
        case .smallBatches: "It takes few calls in one request, so large payouts and many wallets are slow."
        case .noFinality: "It finalises no block, so a payment is final after \(network.finalityDepth) blocks."
        case .finalityUnknown: "It did not say which block is final. While that lasts, no payment becomes final."
        case .noBlockReceipts: "It serves no block receipts, so a payment older than its index may stay `unknown`."
        }
    }
}

extension NodeLimit {
    fileprivate var remedy: String {
        switch self {
        case .catchingUp: "Wait for it."
        case .noLogs, .narrowLogs: "Use a node that serves logs freely, such as your own."
        case .logsByContract: "Run `token add` for each token that you hold, or use another node."
        case .noOldLogs: "Keep `sync --follow` running, or add an archive node as a further --rpc."
        case .noOldState: "Sync often, or give the network an --explorer-api."
        case .smallBatches: "Use another node if that matters."
        case .noFinality: "Wait for that, or use a node that knows the `finalized` tag if the chain has one."
        case .finalityUnknown: "Check again, or use another node."
        case .noBlockReceipts: "Run `status` soon after you send."
        }
    }
}

extension NodeCapabilities {
    fileprivate var finalizedBlock: UInt64? { if case .finalized(let block) = finality { block } else { nil } }
}

extension NodeCapabilities.Reach {
    fileprivate var json: JSON { ["blocks": blocks, "refusal": refusal] }

    /// `measure` completes "100 blocks".
    fileprivate func text(_ measure: String) -> String {
        let served: String = "\(pluralized(blocks, "block")) \(measure)"
        guard let refusal else { return blocks == 0 ? "the chain is too young to tell" : "\(served), the most tried" }
        return blocks == 0 ? "none: \(refusal)" : "at least \(served); asked for more, \(refusal)"
    }
}
