import Accounts
import Ethereum
import Failures
import Node

/// What gas costs at the head of the chain.
struct FeeMarket {
    let head: BlockHeader
    private let history: FeeHistory?
    private let suggestedTip: UInt256?
    private let gasPrice: UInt256?

    static var query: Query<FeeMarket> {
        Query.latestHeader.and(.feeHistory).and(Query.suggestedTip.and(.gasPrice)).map { block, prices in
            FeeMarket(head: block.0, history: block.1, suggestedTip: prices.0, gasPrice: prices.1)
        }
    }

    /// The least fee cap that the next block can take.
    var threshold: UInt256 {
        guard let baseFee = head.baseFee else { return gasPrice ?? 0 }
        return history?.nextBaseFee ?? baseFee
    }

    func takes(_ fees: Transaction.Fees) -> Bool { fees.cap >= threshold }

    /// The kind and fees of a transaction drafted now. Signing offline takes time, so the cap allows for the base fee
    /// tripling.
    func terms(on network: Network, options: DraftOptions) throws -> (kind: Transaction.Kind, fees: Transaction.Fees) {
        guard let baseFee = head.baseFee else {
            return (.legacy, try feesWithoutBaseFee(on: network, options: options))
        }
        let tip: UInt256 = options.tip ?? max(usualTip(over: baseFee), network.leastTip)
        let usualCap: UInt256 = try max(baseFee, threshold).times(3).plus(tip)
        if options.isLegacy || options.gasPrice != nil {
            return (.legacy, Transaction.Fees(gasPrice: options.gasPrice ?? usualCap))
        }
        let cap: UInt256 = options.feeCap ?? usualCap
        guard options.tip ?? 0 <= cap else {
            throw Failure(
                .usage, "--tip is above --max-fee, which includes it",
                next: "Raise \(option: "max-fee"), or lower \(option: "tip")")
        }
        return (.feeMarket, Transaction.Fees(cap: cap, tip: min(tip, cap)))
    }

    private func feesWithoutBaseFee(on network: Network, options: DraftOptions) throws -> Transaction.Fees {
        guard options.feeCap == nil, options.tip == nil else {
            throw Failure(
                .usage, "\(network.name) has no base fee, so no fee cap or tip", next: "Use \(option: "gas-price")")
        }
        guard let price = options.gasPrice ?? gasPrice else {
            throw Failure(.nodeRefused, "the node does not tell its gas price", next: "Give \(option: "gas-price")")
        }
        return Transaction.Fees(gasPrice: price)
    }

    /// The median tip of recent blocks, or the node's suggestion if that is more, since its pool may take no less.
    private func usualTip(over baseFee: UInt256) -> UInt256 {
        let tips: [UInt256] = (history?.tips ?? []).filter { $0 > 0 }.sorted()
        let median: UInt256 = tips.isEmpty ? 0 : tips[(tips.count - 1) / 2]
        return max(median, suggestedTip ?? gasPrice?.minus(baseFee) ?? 0)
    }
}
