import Ethereum

/// Finds fees that are out of proportion in sum, though none of them is high alone.
///
/// The yardstick is the chain's high fee. A batch may spend two of those, and a tenth of one more for each transaction
/// that moves something, up to ten in all. A fee does not count as far as it stays within a tenth of the coin that its
/// transaction pays to others.
struct TotalFeeCheck {
    private static let maxTenths: UInt64 = 100

    /// This is the index of the chain's first transaction in the batch.
    private let first: Int
    private var count: Int = 0
    private var total: UInt256 = 0
    private var unexplained: UInt256 = 0
    private var allowedTenths: UInt64 = 20

    /// Returns each finding with the index of the review that is to carry it.
    static func findings(in reviews: [Review], groups: [[Int]], ownAddresses: [Address: String], directory: ReviewIndex)
        -> [(index: Int, finding: Finding)]
    {
        var checks: [ChainID?: TotalFeeCheck] = [:]
        for group in groups {
            guard let dearest = reviews.dearest(of: group) else { continue }
            let review: Review = reviews[dearest]
            checks[review.chainID, default: TotalFeeCheck(first: dearest)].add(review, ownAddresses: ownAddresses)
        }
        return checks.compactMap { chainID, check in
            check.finding(on: directory.chain(chainID)).map { (check.first, $0) }
        }
    }

    private mutating func add(_ review: Review, ownAddresses: [Address: String]) {
        var paid: UInt256 = 0
        for outflow in review.outflows where outflow.kind == .payment && outflow.asset.id == .coin {
            guard let party = outflow.party, party != review.request.from, ownAddresses[party] == nil else { continue }
            paid.addOrMax(outflow.amount)
        }
        count += 1
        let fee: UInt256 = review.fee
        total.addOrMax(fee)
        unexplained.addOrMax(fee.minus(paid.tenth) ?? 0)
        if review.outflows.contains(where: { $0.amount > 0 }) { allowedTenths = min(allowedTenths + 1, Self.maxTenths) }
    }

    private func finding(on chain: Chain) -> Finding? {
        guard count > 1, unexplained.divided(by: allowedTenths).quotient > chain.highFee.tenth else { return nil }
        return Finding(
            .highTotalFee,
            "The fees of these \(count) transactions can reach \(chain.coin.format(total)) in all, which is out of "
                + "proportion to what they pay.")
    }
}

extension [Review] {
    /// Returns the index of the transaction with the highest fee among those of one nonce, or nil for a message.
    package func dearest(of group: [Int]) -> Int? {
        group.lazy.filter { self[$0].nonce != nil }.max { self[$0].fee < self[$1].fee }
    }
}

extension UInt256 {
    fileprivate var tenth: UInt256 { divided(by: 10).quotient }
}
