import Codecs
import Ethereum
import Failures

/// An account API in the style of Etherscan and Blockscout. It lists an address's transactions, which no node can.
package final class Explorer {
    private static let pageSize: Int = 1000

    private let http: HTTPClient
    private let chainID: UInt64

    package init(_ url: ServerURL, chainID: UInt64, by route: Route) throws {
        http = try HTTPClient(to: url, by: route)
        self.chainID = chainID
    }

    package func transactions(of address: Address, in blocks: ClosedRange<UInt64>) throws -> [ExplorerRow] {
        try rows("txlist", of: address, in: blocks)
    }

    /// Coin that contracts paid to the address, or that its own code paid out.
    package func internalPayments(of address: Address, in blocks: ClosedRange<UInt64>) throws -> [ExplorerRow] {
        try rows("txlistinternal", of: address, in: blocks).filter(\.movesCoin)
    }

    /// Page numbers end at 10,000 rows, so each page starts anew at the last row's block, and only a block that
    /// fills a page is paged through. A server may cut pages short, so only an empty one ends the list.
    private func rows(_ action: String, of address: Address, in blocks: ClosedRange<UInt64>) throws -> [ExplorerRow] {
        var rows: [ExplorerRow] = []
        var previous: [ExplorerRow] = []
        var (start, page, size): (UInt64, Int, Int) = (blocks.lowerBound, 1, Self.pageSize)
        while true {
            let batch: [ExplorerRow] = try fetch(
                "module=account&action=\(action)&address=\(address.bytes.prefixedHex)&startblock=\(start)"
                    + "&endblock=\(blocks.upperBound)&page=\(page)&offset=\(size)&sort=asc"
            ).filter { (start...blocks.upperBound).contains($0.block) }
            guard let last = batch.map(\.block).max(), page == 1 || batch != previous else { return rows }
            rows += batch.filter { $0.block < last || last == start }
            (page, size) = last > start ? (1, Self.pageSize) : (page + 1, page == 1 ? batch.count : size)
            (start, previous) = (last, batch)
        }
    }

    private func fetch(_ query: String) throws -> [ExplorerRow] {
        let namesChain: Bool = http.url.text.contains("chainid=") || http.url.text.contains("chain_id=")
        var backoff = Backoff(for: http.url)
        while true {
            guard let reply = try http.get(query: (namesChain ? "" : "chainid=\(chainID)&") + query) else {
                throw http.unreachable(because: "it hangs up without an answer")
            }
            if reply.status != 429, let rows = try rows(in: reply) { return rows }
            try backoff.wait(askedSeconds: reply.retryAfterSeconds)
        }
    }

    /// Nil if we are to slow down. An empty list and a failure both have the status "0".
    private func rows(in reply: HTTPReply) throws -> [ExplorerRow]? {
        guard reply.status == 200 else { throw refusal("HTTP status \(reply.status)") }
        let badReply: (String) -> Failure = { [http] in Failure.badReply(from: http.url, $0) }
        let body: JSON = try recasting(as: badReply) { try JSON(parsing: reply.body) }
        let words: String = [body["message"], body["result"]].compactMap {
            if case .string(let text) = $0 { text } else { nil }
        }.joined(separator: ": ")
        let lowercased: String = words.lowercased()
        if lowercased.contains("rate limit") || lowercased.contains("too many requests") { return nil }
        if lowercased.hasPrefix("no "), lowercased.contains(" found") { return [] }
        guard case .array(let rows) = body["result"], !rows.isEmpty || !words.hasPrefix("NOTOK") else {
            throw refusal(http.url.redacting(words).quoted)
        }
        return try recasting(as: badReply) { try rows.map(ExplorerRow.init(json:)) }
    }

    private func refusal(_ reason: String) -> Failure {
        Failure(
            .nodeRefused, "the explorer \(http.url) answered with \(reason)",
            next: "Check its URL and API key, or add the network again without --explorer-api")
    }
}
