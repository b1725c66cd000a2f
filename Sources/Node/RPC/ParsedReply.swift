import Codecs
import Failures

/// The JSON-RPC content of an HTTP reply.
struct ParsedReply {
    /// The replies by their call's place, which is one less than its id on the wire: some servers take id 0 for none.
    private(set) var byID: [Int: Reply] = [:]
    /// An error that names no call. It stands for every call that has no reply of its own.
    private(set) var unaddressed: RPCError?

    /// The body is read whatever the status, since a 4xx may hold the JSON-RPC error.
    init(_ reply: HTTPReply, from url: ServerURL) throws {
        let isBusy: Bool = reply.status == 429 || (reply.status == 503 && reply.retryAfterSeconds != nil)
        guard !isBusy else {
            unaddressed = RPCError(code: 429, message: "too many requests")
            return
        }
        do {
            let body = try JSON(parsing: reply.body)
            let objects: [JSON] = if case .array(let elements) = body { elements } else { [body] }
            for object in objects { try add(object, from: url) }
        } catch let failure as Failure {
            throw reply.status == 200
                ? Failure.badReply(from: url, failure.cause) : Self.failure(status: reply.status, from: url)
        }
    }

    /// The replies to the calls at these places. A batch that the node will not take has none.
    func replies(to places: [Int]) -> [Int: Reply] {
        let isBatch: Bool = places.count > 1
        // geth refuses a batch under the id of its first call, which is not to blame.
        if isBatch, byID.count == 1, case .failure(let refusal) = byID.first?.value, !refusal.isThrottling {
            return [:]
        }
        guard let unaddressed, unaddressed.isThrottling || !isBatch else { return byID }
        return Dictionary(uniqueKeysWithValues: places.map { ($0, byID[$0] ?? .failure(unaddressed)) })
    }

    private mutating func add(_ object: JSON, from url: ServerURL) throws {
        // Infura puts the error itself in a batch's array, with nothing around it.
        let isBareError: Bool = object["code"] != nil && object["message"] != nil
        let refusal: RPCError? =
            isBareError
            ? RPCError(json: object, from: url) : try object.optional("error") { RPCError(json: $0, from: url) }
        guard let id: UInt32 = try object.optional("id"), id > 0 else {
            guard let refusal else { throw Failure.malformed("it is not JSON-RPC") }
            unaddressed = refusal
            return
        }
        guard let reply: Reply = refusal.map(Reply.failure) ?? object["result"].map(Reply.success) else {
            throw Failure.malformed("it has neither a result nor an error")
        }
        guard byID.updateValue(reply, forKey: Int(id) - 1) == nil else {
            throw Failure.malformed("it answers one call twice")
        }
    }

    private static func failure(status: Int, from url: ServerURL) -> Failure {
        let remedy: Remedy =
            switch status {
            case 300..<400: "Give the URL that it redirects to"
            case 401, 403: "Check the API key"
            case 500...: "Try again later, or use another node"
            default: "Check the URL, or use another node"
            }
        return Failure(
            status >= 500 ? .nodeUnreachable : .nodeBadReply, "\(url) answered with HTTP status \(status)",
            next: remedy)
    }
}
