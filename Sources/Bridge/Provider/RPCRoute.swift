import Codecs
import Database
import Failures
import Node
import Platform

/// JSON-RPC by POST to `/`. A call for a signature holds its connection until the answer is in.
struct RPCRoute {
    private static let maxBatchLength: Int = 100
    private static let pauseMilliseconds: Int = 100
    /// The other connections stay free for the page, through which the answers come.
    private static let maxHeldConnections: Int = 32

    let bridge: Bridge
    let store: Store
    let request: HTTPRequest

    func serve() throws {
        guard let origin = request.header("Origin").map(Origin.init(statedByBrowser:)) ?? .local else {
            return try request.refuse("this Origin cannot be told from others", next: "Serve the site by http or https")
        }
        var answered: [String] = []
        var response = HTTPResponse(status: .noContent, type: "text/plain", body: [])
        if request.method == "POST",
            let json = try answer(
                request.body(atMostMiB: 1), by: Provider(bridge: bridge, store: store, origin: origin),
                noting: &answered)
        {
            response = HTTPResponse(json)
        }
        // A browser shows nothing of the response to a site that is not allowed, so it cannot even tell that we are here.
        if origin != .local, try SiteTable(store).site(at: origin) != nil {
            response.headers = [
                ("Access-Control-Allow-Origin", origin.description), ("Access-Control-Allow-Headers", "Content-Type"),
                ("Access-Control-Allow-Private-Network", "true"),
            ]
        }
        try answered.isEmpty ? request.send(response) : send(response, answering: answered, to: origin)
    }

    /// The calls count as answered only if the response goes out.
    private func send(_ response: HTTPResponse, answering tickets: [String], to origin: Origin) throws {
        let lock: FileLock = try SiteLocks(store).lock(.answering, of: origin)
        try request.checkCallerWaits()
        try request.send(response) { [bridge, store] in
            do {
                try withExtendedLifetime(lock) { try DappRequestTable(store).markAnswered(tickets) }
            } catch {
                bridge.log(
                    "An answer to \(origin) could not be recorded, so its next equal call gets it again: \(error)")
            }
        }
    }

    /// Returns nil if there were only notifications. Those are not run: nobody could ever have their answer.
    private func answer(_ body: Bytes, by provider: Provider, noting answered: inout [String]) throws -> JSON? {
        let json: JSON
        do {
            json = try JSON(parsing: body)
        } catch let failure as Failure {
            return Self.rpcResponse(.failure(RPCError(code: -32700, message: failure.cause)), for: .null)
        }
        guard case .array(let batch) = json else { return try answer([json], by: provider, noting: &answered).first }
        guard !batch.isEmpty else { return Self.rpcResponse(.failure(.notACall), for: .null) }
        guard batch.count <= Self.maxBatchLength else {
            return Self.rpcResponse(
                .failure(.overLimit("A batch holds at most \(Self.maxBatchLength) calls.")), for: .null)
        }
        let answers: [JSON] = try answer(batch, by: provider, noting: &answered)
        return answers.isEmpty ? nil : .array(answers)
    }

    /// All calls are drafted before any is waited for, so that one trip to the signer can sign them.
    private func answer(_ batch: [JSON], by provider: Provider, noting answered: inout [String]) throws -> [JSON] {
        let calls: [JSON] = batch.filter { !Self.isNotification($0) }
        var steps: [Provider.Step] = []
        for call in calls { steps.append(provider.take(call, after: steps)) }
        return try zip(calls, steps).map { call, step in
            switch step {
            case .done(let reply):
                return Self.rpcResponse(reply, for: call)
            case .waiting(let ticket):
                let outcome: DappReply = try wait(for: ticket, by: provider)
                if outcome.isFinal { answered.append(ticket) }
                return Self.rpcResponse(outcome.reply, for: call)
            }
        }
    }

    private func wait(for ticket: String, by provider: Provider) throws -> DappReply {
        let heldCount: Int = bridge.heldConnections.add(1, ordering: .relaxed).newValue
        defer { bridge.heldConnections.subtract(1, ordering: .relaxed) }
        while true {
            if let outcome = try provider.reply(toTicket: ticket) { return outcome }
            guard heldCount <= Self.maxHeldConnections else {
                return .interim(
                    .overLimit("Too many calls are waiting. This one is drafted: repeat it later for its answer."))
            }
            try request.checkCallerWaits()
            Clock.sleep(milliseconds: Self.pauseMilliseconds)
        }
    }

    private static func isNotification(_ call: JSON) -> Bool { call["id"] == nil && call["method"] != nil }

    private static func rpcResponse(_ reply: Reply, for call: JSON) -> JSON {
        (["jsonrpc": "2.0", "id": call["id"]] as JSON).merging(reply.json)
    }
}

extension Reply {
    var json: JSON {
        switch self {
        case .success(let result): ["result": result]
        case .failure(let refusal): ["error": refusal]
        }
    }
}
