import Codecs
import Ethereum
import Failures

/// A node's JSON-RPC error. Clients agree on few codes, so its meaning is taken from its words.
package struct Refusal: Error, Equatable, Sendable {
    package let code: Int?
    package let message: String
    package let data: JSON?

    package init(code: Int? = nil, message: String, data: JSON? = nil) {
        self.code = code
        self.message = message
        self.data = data
    }

    init(json: JSON, from url: ServerURL) {
        let code: Int? = if case .number(let text) = json["code"] { Int(text) } else { nil }
        let message: String = if case .string(let text) = json["message"] ?? json { text } else { "no reason given" }
        self.init(code: code, message: url.redacting(message), data: json["data"])
    }

    package func mentions(_ phrases: String...) -> Bool {
        let words: String = message.lowercased()
        return phrases.contains { words.contains($0) }
    }

    package var isThrottling: Bool {
        code == 429 || mentions("rate limit", "rate exceeded", "too many requests", "request limit", "compute units")
    }

    package var isAboutBatchSize: Bool { mentions("batch", "response too large") }

    /// The node has not looked at all its blocks yet, so it cannot say whether it has a transaction.
    package var isIndexing: Bool { mentions("indexing is in progress") }

    /// The node does not have the block, or no longer has its state.
    package var isAboutMissingState: Bool {
        mentions(
            "historical state", "missing trie node", "header not found", "pruned", "state is not available",
            "state not available", "unknown block")
    }

    /// The call itself failed, as opposed to the node failing to run it.
    package var isExecutionFailure: Bool {
        code == 3 || code == -32015
            || mentions(
                "revert", "execution", "opcode", "out of gas", "gas required", "insufficient", "invalid jump", "stack",
                "always failing", "evm error", "upfront", "code size", "intrinsic")
    }

    /// What the contract returned as it reverted. Nethermind puts words around it.
    package var revertData: Bytes? {
        guard case .string(let text) = data?["data"] ?? data else { return nil }
        return text.split(separator: " ").lazy.compactMap { Hex.decode(prefixed: String($0)) }.first
    }

    /// The contract's reason if it gave one, else the node's words. Safe to print.
    package var reason: String { revertData.flatMap(RevertReason.describe) ?? message.quoted }

    package func failure(of method: String) -> Failure {
        Failure(
            .nodeRefused, "the node refused \(method): \(reason)",
            next: isAboutMissingState
                ? "Ask about a later block, or use an archive node" : "Try again, or use another node")
    }
}

package typealias Reply = Result<JSON, Refusal>
