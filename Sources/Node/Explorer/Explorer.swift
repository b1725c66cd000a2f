import Codecs
import Ethereum
import Failures

/// An account API in the style of Etherscan and Blockscout. It lists an address's transactions, which no node can.
package final class Explorer {
    private static let pageSize: Int = 1000

    private let http: HTTPClient
    private let chainID: ChainID
    private let warn: (String) -> Void
    private var hasWarned: Bool = false

    /// `warn` is called once if the explorer says that its lists are not complete.
    package init(_ url: ServerURL, chainID: ChainID, by route: Route, warn: @escaping (String) -> Void) throws {
        http = try HTTPClient(to: url, by: route)
        self.chainID = chainID
        self.warn = warn
    }

    package func transactions(of address: Address, in blocks: ClosedRange<UInt64>) throws -> [ExplorerRow] {
        try rows("txlist", of: address, in: blocks)
    }

    /// Lists the coin that contracts paid to the address, or that its own code paid out.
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
        // Etherscan spells the parameter one way, and Blockscout the other.
        let chain: String = namesChain ? "" : "chainid=\(chainID)&chain_id=\(chainID)&"
        var backoff = Backoff(for: http.url)
        while true {
            guard let reply = try http.get(query: chain + query) else {
                throw http.unreachable(because: "it hangs up without an answer")
            }
            switch try ExplorerPage(reply, from: http.url) {
            case .rows(let rows):
                return rows
            case .incomplete(let rows):
                warnOfMissingRows()
                return rows
            case .throttled:
                try backoff.wait(askedSeconds: reply.retryAfterSeconds)
            case .refused(let reason):
                throw refusal(reason)
            }
        }
    }

    /// Some explorers never catch up, so the rows that they have are used.
    private func warnOfMissingRows() {
        guard !hasWarned else { return }
        hasWarned = true
        warn(
            "The explorer \(http.url) has not yet processed all the payments that contracts made in these blocks. "
                + "Coin that it misses is listed as unexplained. Later, `sync --from-block N` asks again.")
    }

    private func refusal(_ reason: String) -> Failure {
        Failure(
            .nodeRefused, "the explorer \(http.url) answered with \(reason)",
            next: "Check its URL and API key, or add the network again without \(option: "explorer-api")")
    }
}
