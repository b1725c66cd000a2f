import Codecs
import Ethereum
import Failures

/// A chain's nodes, asked in turn until one gives a sensible answer. None is trusted before it has given its chain id.
package final class Node {
    private let chainID: ChainID
    /// The endpoint that answered last comes first.
    private var endpoints: [Endpoint]
    private var greeted: Set<ObjectIdentifier> = []
    private let warn: (String) -> Void

    /// `urls` must not be empty. `warn` is called for each node that is passed over.
    package init(chainID: ChainID, urls: [ServerURL], by route: Route, warn: @escaping (String) -> Void) throws {
        self.chainID = chainID
        endpoints = try urls.map { try Endpoint($0, by: route) }
        self.warn = warn
    }

    private init(only endpoint: Endpoint, of node: Node) {
        chainID = node.chainID
        endpoints = [endpoint]
        greeted = node.greeted
        warn = node.warn
    }

    package static func chainID(at url: ServerURL, by route: Route) throws -> ChainID {
        try Endpoint(url, by: route).ask(.chainID)
    }

    package func ask<Value>(_ query: Query<Value>) throws -> Value {
        for _ in endpoints.dropFirst() {
            do {
                return try ask(query, of: endpoints[0])
            } catch let failure as Failure {
                endpoints.append(endpoints.removeFirst())
                warn("\(failure.cause). Trying \(endpoints[0].url).")
            }
        }
        return try ask(query, of: endpoints[0])
    }

    /// The answer of each node that gives one. It fails only if none does.
    package func askEveryNode<Value>(_ query: Query<Value>) throws -> [Value] {
        var answers: [Value] = [try ask(query)]
        for endpoint in endpoints.dropFirst() {
            do {
                answers.append(try ask(query, of: endpoint))
            } catch let failure as Failure {
                warn("\(failure.cause). It gives no second opinion.")
            }
        }
        return answers
    }

    /// A `Node` for each URL alone, for callers that judge a refusal themselves. The one that answered last is first.
    package var separately: [Node] { endpoints.map { Node(only: $0, of: self) } }

    /// Asks several things in one HTTP request.
    package func ask<each Value>(together query: repeat Query<each Value>) throws -> (repeat each Value) {
        var calls: [RPCCall] = []
        for part in repeat each query { calls += part.calls }
        return try ask(Query<(repeat each Value)>(calls: calls) { replies in (repeat try (each query).read(&replies)) })
    }

    private func ask<Value>(_ query: Query<Value>, of endpoint: Endpoint) throws -> Value {
        guard !query.calls.isEmpty else { return try endpoint.read(query, from: []) }
        // The chain id is checked in the same batch as reading calls, but a transaction is sent only after that check.
        if query.calls.contains(where: \.hasEffects) { _ = try exchange([], with: endpoint) }
        return try endpoint.read(query, from: exchange(query.calls, with: endpoint))
    }

    private func exchange(_ calls: [RPCCall], with endpoint: Endpoint) throws -> ArraySlice<Reply> {
        guard !greeted.contains(ObjectIdentifier(endpoint)) else { return try endpoint.exchange(calls)[...] }
        let greeting: Query<(ChainID, UInt64)> = Query.chainID.and(.blocksBehind)
        let replies: [Reply] = try endpoint.exchange(greeting.calls + calls)
        let (statedID, blocksBehind) = try endpoint.read(greeting, from: replies[...])
        guard statedID == chainID else {
            throw Failure.wrongChain(of: endpoint.url, stated: statedID, expected: chainID)
        }
        guard blocksBehind <= Self.maxBlocksBehind else {
            throw Failure(
                .nodeSlow, "\(endpoint.url) is still catching up, \(blocksBehind) blocks behind its chain",
                next: "Wait for it, or use another node")
        }
        greeted.insert(ObjectIdentifier(endpoint))
        return replies.dropFirst(greeting.calls.count)
    }

    /// Some clients always report a few blocks of lag.
    package static let maxBlocksBehind: UInt64 = 32
}

extension Failure {
    package static func wrongChain(of url: ServerURL, stated: ChainID, expected: ChainID) -> Failure {
        Failure(
            .wrongChain, "\(url) serves chain id \(stated), but this network has chain id \(expected)",
            next:
                "Give the network a node of its own chain with \(command: "network add NAME", options: "rpc URL", "force")"
        )
    }
}
