import Codecs
import Failures

/// Speaks JSON-RPC to one URL, in batches as large as it takes and as fast as it allows.
final class Endpoint {
    private static let mostHangUps: Int = 3

    private let http: HTTPClient
    private var batchSize: Int = 1000

    init(_ url: ServerURL, by route: Route) throws { http = try HTTPClient(to: url, by: route) }

    var url: ServerURL { http.url }

    /// One reply for each call, in the calls' order.
    func exchange(_ calls: [RPCCall]) throws -> [Reply] {
        var replies: [Int: Reply] = [:]
        var waiting: ArraySlice<Int> = Array(calls.indices)[...]
        var backoff = Backoff(for: url)
        while !waiting.isEmpty {
            let ids = Array(waiting.prefix(batchSize))
            let (answers, retryAfter) = try send(ids.map { ($0, calls[$0]) })
            let outcomes: [Outcome] = ids.map { Outcome(of: answers[$0], inBatch: ids.count > 1) }
            let unanswered: [Int] = zip(ids, outcomes).filter { $1 != .answered }.map(\.0)
            for (id, outcome) in zip(ids, outcomes) where outcome == .answered { replies[id] = answers[id] }
            waiting = unanswered.isEmpty ? waiting.dropFirst(ids.count) : unanswered + waiting.dropFirst(ids.count)

            if unanswered.count < ids.count { backoff = Backoff(for: url) }
            if outcomes.contains(.throttled) {
                try backoff.wait(askedSeconds: retryAfter)
            } else if outcomes.contains(.leftOut) {
                guard ids.count > 1 else { throw Failure.badReply(from: url, "it does not answer what was asked") }
                batchSize = ids.count / 2
            }
        }
        return calls.indices.compactMap { replies[$0] }
    }

    private enum Outcome {
        case answered
        case throttled
        case leftOut

        init(of reply: Reply?, inBatch: Bool) {
            switch reply {
            case nil: self = .leftOut
            case .failure(let refusal) where refusal.isThrottling: self = .throttled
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
        let isBusy: Bool = reply.status == 429 || (reply.status == 503 && reply.retryAfterSeconds != nil)
        let parsed: ParsedReply =
            isBusy ? .refusedWhole(Refusal(code: 429, message: "")) : try ParsedReply(reply, from: url)
        switch parsed {
        case .byID(let replies):
            return (replies, reply.retryAfterSeconds)
        case .refusedWhole(let refusal):
            if isBatch, !refusal.isThrottling { return ([:], nil) }
            return (Dictionary(uniqueKeysWithValues: calls.map { ($0.id, .failure(refusal)) }), reply.retryAfterSeconds)
        }
    }

    /// Sending again is safe for every call: the same transaction twice is one transaction.
    private func post(_ body: Bytes) throws -> HTTPReply? {
        for _ in 1...Self.mostHangUps {
            if let reply = try http.post(body) { return reply }
        }
        return nil
    }
}
