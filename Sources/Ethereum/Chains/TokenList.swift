import Codecs
import Failures

/// A token list in the format that Uniswap defined, or the bare array of its entries.
public struct TokenList {
    public let tokens: [Token]
    public let names: [Token: String]
    /// Each text says why an entry cannot be used. Public lists hold other chains' kinds of address too.
    public let skipped: [String]

    public init(json: JSON) throws {
        guard case .array(let entries) = json["tokens"] ?? json else {
            throw Failure(.wrongKind, "the file is not a token list", next: "Give JSON with an array \"tokens\"")
        }
        try Limit.requests.check(entries.count)
        var tokens: [Token] = []
        var names: [Token: String] = [:]
        var skipped: [String] = []
        for (index, entry) in entries.enumerated() {
            do {
                let token = try Token(json: entry)
                tokens.append(token)
                if case .string(let name) = entry["name"] { names[token] = name }
            } catch let failure as Failure {
                skipped.append("token \(index + 1): \(failure.cause)")
            }
        }
        if tokens.isEmpty, let first = skipped.first { throw Failure.malformed(first) }
        self.tokens = tokens.filter { !$0.isCoin }
        self.names = names
        self.skipped =
            skipped + tokens.filter(\.isCoin).map { "\($0.address): it is the coin of chain id \($0.chainID)" }
    }
}
