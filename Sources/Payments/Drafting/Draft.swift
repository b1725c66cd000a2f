import Database
import Envelope
import Failures
import Review

/// Requests that are ready to cross the gap.
package struct Draft {
    package let requests: [Request]
    package let review: BatchReview
    /// What this draft stored. It is empty in a dry run, and for a draft emitted again.
    package let stored: Selection
    /// Whether it is emitted again although a block has used one of its nonces, as when a paid batch is run again.
    package internal(set) var hasUsedNonces: Bool = false
}

extension Draft {
    /// Requests that are stored already.
    init(again requests: [Request], in store: Store) throws {
        self.init(requests: requests, review: try DraftReviewer(store).review(requests), stored: Selection())
    }
}

extension BatchReview {
    func refuseDangers(under options: DraftOptions) throws {
        let dangers: [Finding] = findings.dangers(beyond: options.allowed, strict: options.isStrict)
        guard dangers.isEmpty else { throw Failure.refusing(dangers) }
    }
}

extension Failure {
    /// Refuses to act on drafts that were all given up.
    static let allDiscarded = Failure(.discarded, "that was discarded", next: "Draft it again")
}
