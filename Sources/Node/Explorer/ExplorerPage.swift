import Codecs
import Failures

/// One reply of an explorer's account API.
enum ExplorerPage: Equatable {
    case rows([ExplorerRow])
    /// Blockscout has yet to trace some of the blocks, so there may be more rows than these.
    case incomplete([ExplorerRow])
    case throttled
    /// The reason is safe to print.
    case refused(reason: String)

    init(_ reply: HTTPReply, from url: ServerURL) throws {
        guard reply.status == 200 else {
            self = reply.status == 429 ? .throttled : .refused(reason: "HTTP status \(reply.status)")
            return
        }
        self = try recasting(as: { Failure.badReply(from: url, $0) }) {
            try Self.parse(JSON(parsing: reply.body), from: url)
        }
    }

    /// An empty list and a failure both have the status "0", so the message tells them apart.
    private static func parse(_ body: JSON, from url: ServerURL) throws -> ExplorerPage {
        let words: String = [body["message"], body["result"]].compactMap {
            if case .string(let text) = $0 { text } else { nil }
        }.joined(separator: ": ")
        let lowercased: String = words.lowercased()
        if lowercased.contains("rate limit") || lowercased.contains("too many requests") { return .throttled }
        if lowercased.hasPrefix("no "), lowercased.contains(" found") { return .rows([]) }
        guard case .array(let items) = body["result"], !items.isEmpty || !words.hasPrefix("NOTOK") else {
            return .refused(reason: url.redacting(words).quoted)
        }
        // Etherscan lists what an address held at genesis as if a transaction had paid it.
        let rows: [ExplorerRow] = try items.filter { $0["from"] != .string("GENESIS") }.map(ExplorerRow.init(json:))
        let isIncomplete: Bool = body["status"] == .string("2") || lowercased.contains("not yet been processed")
        return isIncomplete ? .incomplete(rows) : .rows(rows)
    }
}
