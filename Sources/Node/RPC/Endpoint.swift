import Codecs
import Failures

/// Speaks JSON-RPC to one URL, in batches as large as it takes and as fast as it allows.
final class Endpoint {
    private static let maxHangUps: Int = 3
    private static let modestBatch: Int = 10

    private let http: HTTPClient
    /// The most calls that go in one request. It shrinks to what the node takes.
    private var batchSize: Int = 1000

    init(_ url: ServerURL, by route: Route) throws { http = try HTTPClient(to: url, by: route) }

    var url: ServerURL { http.url }

    /// Asks without checking the node's chain, which `Node` does for all that relies on the answer.
    func ask<Value>(_ query: Query<Value>) throws -> Value { try read(query, from: exchange(query.calls)[...]) }

    func read<Value>(_ query: Query<Value>, from replies: ArraySlice<Reply>) throws -> Value {
        var rest: ArraySlice<Reply> = replies
        do {
            return try query.read(&rest)
        } catch let failure as Failure where failure.code == .malformed {
            throw Failure.badReply(from: url, failure.cause)
        }
    }

    /// One reply for each call, in the calls' order.
    func exchange(_ calls: [RPCCall]) throws -> [Reply] {
        var replies: [Int: Reply] = [:]
        var waiting: ArraySlice<Int> = Array(calls.indices)[...]
        var backoff = Backoff(for: url)
        var size: Int = batchSize
        while !waiting.isEmpty {
            let ids = Array(waiting.prefix(size))
            let (answers, retryAfter) = try send(ids.map { ($0, calls[$0]) })
            let outcomes: [Outcome] = ids.map { Outcome(of: answers[$0], to: calls[$0], inBatch: ids.count > 1) }
            let unanswered: [Int] = zip(ids, outcomes).filter { $1 != .answered }.map(\.0)
            for (id, outcome) in zip(ids, outcomes) where outcome == .answered { replies[id] = answers[id] }
            waiting = unanswered.isEmpty ? waiting.dropFirst(ids.count) : unanswered + waiting.dropFirst(ids.count)

            if unanswered.count < ids.count { backoff = Backoff(for: url) }
            if outcomes.contains(.throttled) {
                // A batch may hold more calls than the node allows in a second, and then no wait is long enough.
                if backoff.hasWaited, ids.count > Self.modestBatch { size = max(Self.modestBatch, ids.count / 2) }
                try backoff.wait(askedSeconds: retryAfter)
            } else if outcomes.contains(.leftOut) {
                guard ids.count > 1 else { throw Failure.badReply(from: url, "it does not answer what was asked") }
                size = ids.count / 2
            }
        }
        // Some nodes refuse a whole batch for one call in it. That says nothing about the size of the next batch.
        let mayBeOneCallsFault: Bool = size == 1 && replies.values.contains(where: \.isRefusal)
        if !mayBeOneCallsFault { batchSize = size }
        return calls.indices.compactMap { replies[$0] }
    }

    /// Whether the node answers all these calls as one batch. If it throttles, it gets a second chance.
    func answersInOneRequest(_ calls: [RPCCall]) throws -> Bool {
        var backoff = Backoff(for: url)
        while true {
            let (answers, retryAfter) = try send(calls.indices.map { ($0, calls[$0]) })
            let outcomes: [Outcome] = calls.indices.map { Outcome(of: answers[$0], to: calls[$0], inBatch: true) }
            guard outcomes.contains(.throttled), !backoff.hasWaited else {
                return outcomes.allSatisfy { $0 == .answered }
            }
            try backoff.wait(askedSeconds: retryAfter)
        }
    }

    enum Outcome {
        case answered
        case throttled
        case leftOut

        init(of reply: Reply?, to call: RPCCall, inBatch: Bool) {
            switch reply {
            case nil: self = .leftOut
            case .failure(let refusal) where refusal.isThrottling: self = .throttled
            // These are EIP-1474's words for any limit. Only a query of logs has a limit other than its rate.
            case .failure(let refusal) where refusal.message.lowercased() == "limit exceeded":
                self = call.method == "eth_getLogs" ? .answered : .throttled
            case .failure(let refusal) where inBatch && refusal.isAboutBatchSize: self = .leftOut
            default: self = .answered
            }
        }
    }

    /// The replies by id. A batch that the node will not take has none.
    private func send(_ calls: [(id: Int, call: RPCCall)]) throws -> (replies: [Int: Reply], retryAfter: Int?) {
        let objects: [JSON] = calls.map {
            ["jsonrpc": "2.0", "id": $0.id + 1, "method": $0.call.method, "params": $0.call.parameters]
        }
        let isBatch: Bool = calls.count > 1
        guard let reply = try post((isBatch ? .array(objects) : objects[0]).compact) else {
            // Erigon hangs up on a batch that is too long for it.
            guard isBatch else { throw http.unreachable(because: "it hangs up without an answer") }
            return ([:], nil)
        }
        if reply.status == 413, isBatch { return ([:], nil) }
        return (try ParsedReply(reply, from: url).replies(to: calls.map(\.id)), reply.retryAfterSeconds)
    }

    /// Sending again is safe for every call: the same transaction twice is one transaction.
    private func post(_ body: Bytes) throws -> HTTPReply? {
        for _ in 1...Self.maxHangUps {
            if let reply = try http.post(body) { return reply }
        }
        return nil
    }
}

extension Reply {
    fileprivate var isRefusal: Bool { if case .failure = self { true } else { false } }
}
