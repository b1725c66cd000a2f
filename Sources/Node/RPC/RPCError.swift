import Codecs
import Ethereum
import Failures

/// A node's JSON-RPC error. Clients agree on few codes, so its meaning is taken from its words.
package struct RPCError: Error, Equatable, Sendable {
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

    /// The node asks us to slow down. The code -32005 proves nothing: it also means too many logs, or too long a batch.
    package var isThrottling: Bool {
        // BSC's nodes say "rate limit" of a method that they never serve in a batch, and waiting does not help.
        guard !nodeSays("in batch triggered") else { return false }
        return code == 429
            || nodeSays(
                "rate limit", "rate-limit", "ratelimit", "rate exceeded", "too many requests", "request limit",
                "compute units", "rps limit", "requests per second", "slow down")
    }

    package var isAboutBatchSize: Bool { nodeSays("batch", "response too large") }

    /// The node has not looked at all its blocks yet, so it cannot say whether it has a transaction.
    package var isIndexing: Bool { nodeSays("indexing is in progress") }

    /// The node does not have the block, no longer has its state, or keeps old blocks for paying customers.
    package var isAboutMissingState: Bool {
        nodeSays(
            "historical state", "missing trie node", "header not found", "pruned", "state is not available",
            "state not available", "no state available", "unknown block", "archive")
    }

    /// Whether the call itself failed, as opposed to the node failing to run it.
    package var isExecutionFailure: Bool {
        let isNodesFault: Bool = isThrottling || isAboutMissingState || nodeSays("timeout", "timed out")
        guard !isNodesFault else { return false }
        return isRevert || code == -32015
            || mentions(
                "execution", "opcode", "out of gas", "outofgas", "gas required", "insufficient", "outoffunds",
                "invalid jump", "stack underflow", "stack overflow", "stack limit", "always failing", "evm error",
                "upfront", "code size", "intrinsic", "return data out of bounds", "invalid code", "write protection",
                "max call depth", "address collision", "gas uint64 overflow")
    }

    private var isRevert: Bool { code == 3 || mentions("revert") }

    /// A revert quotes the contract, whose words say nothing about the node.
    private func nodeSays(_ phrases: String...) -> Bool { !isRevert && phrases.contains { mentions($0) } }

    /// What the contract returned as it reverted. Nethermind puts words around it.
    package var revertData: Bytes? {
        guard case .string(let text) = data?["data"] ?? data else { return nil }
        return text.split(separator: " ").lazy.compactMap { Hex.decode(prefixed: String($0)) }.first
    }

    /// The contract's reason if it gave one, or else the node's message. It is safe to print.
    package var reason: String { revertData.flatMap(RevertReason.describe) ?? message.quoted }

    package func failure(of method: String) -> Failure {
        Failure(.nodeRefused, "the node refused \(method): \(reason)", next: remedy)
    }

    private var remedy: Remedy {
        if isIndexing { return "Wait until the node has indexed its transactions, or use another node" }
        if isAboutMissingState { return "Ask about a later block, or use an archive node" }
        return "Try again, or use another node"
    }
}

package typealias Reply = Result<JSON, RPCError>
