import Codecs
import Envelope

// A row with no reference has another derived one in each batch. So a payment that was drafted in several batches must
// keep all of their names, or a rerun of one would not find it.
extension DraftedPayment {
    func remembering(_ batches: [String]) -> Self {
        var payment: Self = self
        payment.formerBatches = (formerBatches + batches.filter { !belongs(to: $0) }).distinct
        return payment
    }

    /// This stored draft, in the batch in which it was `signed`. It stays in its own if it has left that one since.
    func enrolled(like signed: Self) -> Self {
        var payment: Self = self
        let hasMoved: Bool = signed.batch.map { !belongs(to: $0) && !wasOnce(in: $0) } ?? false
        // What was broadcast or imported before the recovery may have come with no claims.
        if hasMoved || (claims == Claims() && batch == nil) {
            (payment.claims, payment.batch, payment.round) = (signed.claims, signed.batch, signed.round)
        }
        return payment.remembering([batch].compactMap { $0 } + signed.formerBatches)
    }
}
