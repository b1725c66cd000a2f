import Envelope
import Ethereum
import Review

/// A request with those that differ from it only in price, and the cancels of its nonce.
struct Ladder {
    let first: Review
    private(set) var others: [Review] = []

    /// Splits requests that share a nonce. Only the first ladder takes others in, which keeps this linear.
    static func all(in reviews: [Review]) -> [Ladder] {
        guard reviews.count > 1 else { return reviews.map { Ladder(first: $0) } }
        let head: Int = reviews.firstIndex { !$0.isCancel } ?? 0
        var ladders: [Ladder] = [Ladder(first: reviews[head])]
        for (index, review) in reviews.enumerated() where index != head {
            if ladders[0].covers(review) {
                ladders[0].others.append(review)
            } else {
                ladders.append(Ladder(first: review))
            }
        }
        return ladders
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

    /// The first request's text, with the worst fee of all in place of its own.
    func text(directory: Directory) -> (summary: String, lines: [Review.Field]) {
        guard !others.isEmpty else { return first.text }
        let fee: UInt256 = ([first] + others).compactMap(\.request.payload.transaction?.worstCaseFeeOrMax).max() ?? 0
        let (summary, lines) = first.text
        let fields: [Review.Field] = lines.flatMap { field -> [Review.Field] in
            switch field.label {
            case Review.feeLabel:
                [(field.label, directory.describe(fee, of: Asset(chainID: first.chainID, token: nil)))]
            case Review.gasLabel: [field] + alternatives
            default: [field]
            }
        }
        return ("\(summary) It takes \(others.count + 1) signatures, of which only one can be mined.", fields)
    }
}
