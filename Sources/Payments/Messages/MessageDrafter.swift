import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Review

/// Drafts requests that are not transactions.
package struct MessageDrafter: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Drafts a request that needs no nonce and no node.
    package func draftMessage(_ payload: Payload, from account: Account, claims: Claims, options: DraftOptions) throws
        -> Draft
    {
        try draft(
            [Request(from: account.address, keyHint: account.keyHint, payload: payload, claims: claims)],
            options: options
        )
    }

    package func draft(_ requests: [Request], options: DraftOptions) throws -> Draft {
        let review: BatchReview = try DraftReviewer(store).review(requests)
        try review.refuseDangers(under: options)
        guard !options.isDryRun else { return Draft(requests: requests, review: review, stored: Selection()) }
        let messages: [Message] = requests.map { Message(request: $0) }
        try database.transaction {
            for message in messages {
                try refuseTakeover(of: message.request)
                try MessageTable(store).save(message)
            }
        }
        return Draft(requests: requests, review: review, stored: Selection(messages: messages))
    }

    /// Refuses a message that waits for another origin. One signature would answer both, and the signer shows only one.
    private func refuseTakeover(of request: Request) throws {
        guard let other = try MessageTable(store).message(withID: request.id) else { return }
        let isAnothersDraft = !other.isDiscarded && other.request.claims.origin != request.claims.origin
        guard isAnothersDraft else { return }
        let isStillAwaited = try other.signature == nil || AwaitingDapps(store).hasUnansweredCall(for: request.id)
        guard isStillAwaited else { return }
        throw Failure(
            .exists, "this very message waits for someone else, as the draft \(request.id)",
            next: "Ask again when that is done or discarded")
    }
}
