import Envelope
import Ethereum
import Review

/// Groups a request with its fee bumps, which differ from it only in price, and with the cancels of its nonce.
struct FeeBumpGroup {
    let first: Review
    private(set) var others: [Review] = []

    /// Splits requests that share a nonce into groups. Only the first group takes others in, which keeps this linear.
    static func all(in reviews: [Review]) -> [FeeBumpGroup] {
        guard reviews.count > 1 else { return reviews.map { FeeBumpGroup(first: $0) } }
        let head: Int = reviews.firstIndex { !$0.isCancel } ?? 0
        var groups: [FeeBumpGroup] = [FeeBumpGroup(first: reviews[head])]
        for (index, review) in reviews.enumerated() where index != head {
            if groups[0].covers(review) {
                groups[0].others.append(review)
            } else {
                groups.append(FeeBumpGroup(first: review))
            }
        }
        return groups
    }

    /// Whether `first` and one line of `alternatives` show all that `review` signs.
    private func covers(_ review: Review) -> Bool {
        guard let shown = first.request.payload.transaction, var other = review.request.payload.transaction else {
            return false
        }
        other.gas = shown.gas
        other.fees = shown.fees
        return review.isCancel ? other.accessList.isEmpty && other.kind == shown.kind : other == shown
    }

    var alternatives: [Review.Field] {
        others.compactMap { review in
            review.request.payload.transaction.map { (review.isCancel ? "Or cancel" : "Or, sped up", $0.price) }
        }
    }

    /// Returns a line for the price of `transaction`, which is the first request's, and one for each alternative.
    func prices(startingWith transaction: Transaction) -> [String] {
        ["nonce \(transaction.nonce), \(transaction.price)"]
            + alternatives.map { "\($0.label.lowercased()): \($0.value)" }
    }

    /// Returns the first request's text, with the group's highest fee in place of its own.
    func text(directory: ReviewIndex) -> (summary: String, lines: [Review.Field]) {
        addingAlternatives(to: first.text, directory: directory)
    }

    func addingAlternatives(to text: (summary: String, lines: [Review.Field]), directory: ReviewIndex) -> (
        summary: String, lines: [Review.Field]
    ) {
        guard !others.isEmpty else { return text }
        let fee: UInt256 = ([first] + others).compactMap(\.request.payload.transaction?.worstCaseFeeOrMax).max() ?? 0
        let (summary, lines) = text
        let fields: [Review.Field] = lines.flatMap { field -> [Review.Field] in
            switch field.label {
            case Review.feeLabel:
                [(field.label, directory.describe(fee, of: ChainAsset(chainID: first.chainID, id: .coin)))]
            case Review.gasLabel: [field] + alternatives
            default: [field]
            }
        }
        return ("\(summary) It takes \(others.count + 1) signatures, of which only one can be mined.", fields)
    }
}

extension FeeBumpGroup {
    /// Gives nil unless the batch is one group, and nothing else.
    init?(wholeOf batch: BatchReview) {
        guard batch.nonceGroups.count == 1, case let groups = Self.all(in: batch.reviews), groups.count == 1 else {
            return nil
        }
        self = groups[0]
    }
}
