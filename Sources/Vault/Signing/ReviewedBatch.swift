import AddressBook
import Codecs
import Envelope
import Ethereum
import Platform
import Review

/// Ties a batch's review, with the policy's findings, to the state of the vault that it relied on.
package struct ReviewedBatch {
    package let review: BatchReview
    /// Whether the strict warnings count as dangers, because the caller or the policy asks for that.
    package let isStrict: Bool
    /// The batch may be signed only while the vault still has this manifest.
    let sealedManifest: Bytes?
    /// This is the state of the budgets once the whole batch is signed.
    let spending: Spending

    /// With no snapshot, only the built-in tokens are known.
    package init(_ requests: [Request], against snapshot: Snapshot?, strict: Bool = false) throws {
        try self.init(requests, against: snapshot, strict: strict) { try $0.entries(bearingOn: $1) }
    }

    /// A test gives another `search`, to show that reading the whole journal finds nothing more.
    init(
        _ requests: [Request], against snapshot: Snapshot?, strict: Bool,
        search: (Journal, PastFilter) throws -> [JournalEntry]
    ) throws {
        sealedManifest = snapshot?.sealedManifest
        guard let snapshot else {
            review = try BatchReview(requests, knowing: ReviewContext())
            isStrict = strict
            spending = Spending()
            return
        }
        let manifest: Manifest = snapshot.manifest
        var knowledge: ReviewContext = try manifest.knowledge()
        knowledge.narrow(to: requests)
        var related: [JournalEntry] = []
        var batch = try BatchReview(requests, knowing: knowledge) { filter in
            related = try search(snapshot.journal, filter)
            return related.compactMap(\.signature?.signing)
        }
        var check = PolicyCheck(manifest, of: batch, knowing: knowledge, after: related)
        if manifest.trust.policy != Policy() {
            for index in batch.reviews.indices { batch.add(try check.findings(at: index), at: index) }
            batch.add(try check.findingsOnFees(), at: 0)
        }
        try batch.compare(with: snapshot.journal, contacts: knowledge.contacts)
        review = batch
        isStrict = strict || check.isStrict
        spending = check.spending
    }

    /// This is the review to show to a person, in which whatever must be accepted is a danger.
    package var shown: BatchReview { isStrict ? review.strict : review }
}

extension BatchReview {
    /// A payroll is held against the whole journal, since it is also told who was paid before and is missing now.
    fileprivate mutating func compare(with journal: Journal, contacts: [Contact]) throws {
        guard !payrollRows.isEmpty else { return }
        let entries: [JournalEntry] = try journal.entries()
        let past: [PastPayment] = entries.flatMap { $0.signature?.payments(at: $0.time) ?? [] }
        comparePayroll(with: past, contacts: contacts)
        let now: UInt64 = Clock.now
        if let last = entries.map(\.time).max(), last > now { clockBehindJournal = (now, last) }
    }
}
