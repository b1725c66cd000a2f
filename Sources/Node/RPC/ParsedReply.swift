import Codecs
import Failures

/// The JSON-RPC content of an HTTP reply.
enum ParsedReply {
    /// Keyed by the call's place, which is one less than its id on the wire: some servers take id 0 for none.
    case byID([Int: Reply])
    case refusedWhole(Refusal)

    /// The body is read whatever the status, since a 4xx may hold the JSON-RPC error.
    init(_ reply: HTTPReply, from url: ServerURL) throws {
        do {
            self = try Self.parse(JSON(parsing: reply.body), from: url)
        } catch let failure as Failure {
            throw reply.status == 200
                ? Failure.badReply(from: url, failure.cause) : Self.failure(status: reply.status, from: url)
        }
    }

    private static func parse(_ body: JSON, from url: ServerURL) throws -> ParsedReply {
        let objects: [JSON] = if case .array(let elements) = body { elements } else { [body] }
        var replies: [Int: Reply] = [:]
        for object in objects {
            let refusal: Refusal? = try object.optional("error") { Refusal(json: $0, from: url) }
            guard let id: UInt32 = try object.optional("id") else {
                guard let refusal else { throw Failure.malformed("it is not JSON-RPC") }
                return .refusedWhole(refusal)
            }
            guard let reply: Reply = refusal.map(Reply.failure) ?? object["result"].map(Reply.success) else {
                throw Failure.malformed("it has neither a result nor an error")
            }
            guard replies.updateValue(reply, forKey: Int(id) - 1) == nil else {
                throw Failure.malformed("it answers one call twice")
            }
        }
        return .byID(replies)
    }

    private static func failure(status: Int, from url: ServerURL) -> Failure {
        let nextStep: String =
            switch status {
            case 300..<400: "Give the URL that it redirects to"
            case 401, 403: "Check the API key"
            case 500...: "Try again later, or use another node"
            default: "Check the URL, or use another node"
            }
        return Failure(
            status >= 500 ? .nodeUnreachable : .nodeBadReply, "\(url) answered with HTTP status \(status)",
            next: nextStep)
    }
}
