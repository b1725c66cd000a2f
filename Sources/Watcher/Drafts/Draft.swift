import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// Requests that are ready to cross the gap.
package struct Draft {
    package let requests: [Request]
    package let review: BatchReview
    /// What was stored for it. Nothing was in a dry run, or where an earlier draft is emitted again.
    package let stored: Selection
}

extension Store {
    /// Frees the nonces of a draft that could not be delivered. It is discarded rather than deleted, since part of
    /// the delivery may have happened.
    package func withdraw(_ draft: Draft) throws {
        try exclusively {
            let payments: [Payment] = try payments(withIDs: draft.stored.payments.map(\.id)).filter {
                $0.fate == .unsigned
            }
            try markDiscarded(Selection(payments: payments, messages: draft.stored.messages))
        }
    }

    /// Another maker's signer reads only ERC-4527.
    package func envelope(of requests: [Request]) throws -> Envelope {
        let devices: [String] = try requests.compactMap(\.from).distinct.flatMap(accounts(at:)).compactMap(\.device)
        let isForeign: Bool = !devices.isEmpty && !devices.contains(Pairing.ourDevice)
        return isForeign ? try .erc4527(requests) : .requests(requests)
    }

    /// Drafts a request that needs no nonce and no node.
    package func draftMessage(_ payload: Payload, from account: Account, claims: Claims, options: DraftOptions) throws
        -> Draft
    {
        let request = Request(from: account.address, keyHint: account.keyHint, payload: payload, claims: claims)
        let review: BatchReview = try review([request])
        try review.refuseDangers(beyond: options.allowed)
        guard !options.isDryRun else { return Draft(requests: [request], review: review, stored: Selection()) }
        try database.transaction {
            try refuseTakeover(of: request)
            try save(Message(request: request))
        }
        return Draft(requests: [request], review: review, stored: Selection(messages: [Message(request: request)]))
    }

    /// One signature would answer both, though the signer shows the claims of only one.
    private func refuseTakeover(of request: Request) throws {
        guard let other = try messages(withIDStarting: request.id.description).first, !other.isDiscarded,
            other.request.claims.origin != request.claims.origin,
            try other.signature == nil || hasUnansweredCall(for: request.id)
        else { return }
        throw Failure(
            .exists, "this very message waits for someone else, as the draft \(request.id)",
            next: "Ask again when that is done or discarded")
    }
}

extension BatchReview {
    func refuseDangers(beyond allowed: Set<Finding.Code>) throws {
        let dangers: [Finding] = findings.dangers(beyond: allowed)
        guard dangers.isEmpty else { throw Failure.refusing(dangers) }
    }
}
