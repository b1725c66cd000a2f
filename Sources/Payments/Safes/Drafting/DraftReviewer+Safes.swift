import Envelope
import Ethereum
import Review

extension DraftReviewer {
    /// Reviews the requests of Safe transactions, against earlier payments and the live `rivals` for their nonces.
    func review(_ requests: [Request], of proposals: [SafeProposal], rivals: [SafeProposal]) throws -> BatchReview {
        guard let chainID = proposals.first?.chainID else { return try review(requests) }
        let own: [Hash] = proposals.map(\.hash)
        let contested = Set(proposals.filter { !$0.transaction.isRejection }.map(\.nonce))
        let rivalRequests: [Request] = try rivals.filter { rival in
            contested.contains(rival.nonce) && !own.contains(rival.hash) && rival.state != .discarded
        }.map { try $0.request(for: $0.owners.first ?? .zero) }

        // Each row is shown to the payments as the transfer that it makes, to find those that it may repeat.
        let rows: [SafeRow] = proposals.flatMap(\.rows)
        let payments: [Payment] = try RelatedPayments(store).payments(
            resembling: rows.compactMap(\.transfer), references: rows.compactMap(\.claims.reference), on: chainID)
        let past: [PastRequest] =
            try RelatedSafeRows(store).past(
                bearingOn: rows.map { ($0.transfer, $0.claims.reference) }, on: chainID, besides: own)
            + PayeeTable(store).payees(resembling: rows.compactMap(\.transfer?.recipient))
            + (rivalRequests.isEmpty ? [] : review(rivalRequests).reviews.map(PastRequest.init))
        return try review(requests, past: payments, alsoKnowing: past)
    }
}
