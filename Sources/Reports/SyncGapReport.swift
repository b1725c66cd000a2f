import Books
import Codecs
import Ethereum

extension SyncGap {
    /// What was not read, what follows from that, and what to do.
    package var message: String {
        switch self {
        case .logsWithheld(let blocks, let reason):
            "The node withholds the logs of \(blocks.text) (\(reason)). Tokens that others moved there are listed as "
                + "unexplained, and approvals by permit go unseen. A fallen balance is still an alarm. "
                + "A sync with a node that serves these logs reads them: see `network check`."
        case .logsByContract:
            "The node searches only the logs of contracts that we name, so NFTs and tokens that are not added go "
                + "unseen. After `token add`, read its past with `sync --from-block N`."
        case .blocksSkipped(let blocks):
            "Something changed a balance or a nonce in \(blocks.text), which were not read. "
                + "`sync --from-block \(blocks.lowerBound)` reads them."
        case .accountWithCode(let address, let blocks):
            "\(address) has or had code, so coin that came and went again in \(blocks.text) without a log is not covered. "
                + "An explorer covers it, and so does `sync --from-block \(blocks.lowerBound) --full-scan`."
        }
    }

    package var json: JSON {
        ["code": code, "firstBlock": blocks?.lowerBound, "lastBlock": blocks?.upperBound, "message": message]
    }
}

extension ClosedRange<UInt64> {
    fileprivate var text: String { count == 1 ? "block \(lowerBound)" : "blocks \(lowerBound) to \(upperBound)" }
}
