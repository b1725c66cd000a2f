import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures
import Platform

/// A batch review covers everything that one confirmation would sign.
package struct BatchReview: Sendable {
    /// There is one review for each request, in the requests' order.
    package private(set) var reviews: [Review]
    /// Each group indexes the `reviews` that share a nonce, an account's or a Safe's. Only one of a group can be mined.
    package let nonceGroups: [[Int]]
    /// These recipients are neither contacts, nor own addresses, nor past payees.
    package let newRecipients: [Address]
    package let directory: ReviewIndex
    /// These are the plain payments, if there are several and all are on one chain. Otherwise the batch is no payroll.
    package private(set) var payrollRows: [PayrollRow]
    /// Only a signer can tell this, from its journal, and only for a payroll.
    package private(set) var changes: PayrollChanges?
    /// This holds both times if the journal has an entry that is later than the signer's clock.
    package var clockBehindJournal: (now: UInt64, lastEntry: UInt64)?

    package init(_ requests: [Request], knowing knowledge: ReviewContext) throws {
        try self.init(requests, knowing: knowledge) { _ in knowledge.past }
    }

    /// `recall` stands in for `knowledge.past`. It must give at least the requests that the filter passes, all for a
    /// Safe, and the one with each account's highest nonce.
    package init(_ requests: [Request], knowing knowledge: ReviewContext, recall: (PastFilter) throws -> [PastRequest])
        throws
    {
        try Limit.requests.check(requests.count)
        let directory = ReviewIndex(knowledge)
        let reviews: [Review] = try Parallel.map(requests) { try Review($0, directory: directory) }
        try directory.packedDescriptors.checkUnpacked()
        let filter = PastFilter(for: reviews)
        let past: [PastRequest] = try recall(filter)
        var duplicates = DuplicateCheck(past: past, filter: filter, batchSize: reviews.count, directory: directory)
        // The duplicate check cannot be split, so all else that goes through the batch in order runs beside it.
        let (repeats, (nonces, rows, unnamed)) = Parallel.both(over: reviews.count) {
            reviews.map { duplicates.admit(PastRequest($0), parties: $0.parties) }
        } and: {
            let nonces = NonceAnalysis(of: reviews, after: past, knowing: knowledge, directory: directory)
            return (nonces, reviews.payrollRows(groupedBy: nonces.groups), reviews.flatMap(\.unnamedParties).distinct)
        }
        self.reviews = reviews
        self.directory = directory
        nonceGroups = nonces.groups
        payrollRows = rows
        newRecipients = unnamed.filter { !duplicates.hasPaid($0) }
        for index in reviews.indices {
            add(repeats[index], at: index)
            if let gap = nonces.gaps[index], !duplicates.hasSigned(PastRequest(reviews[index])) {
                add([gap], at: index)
            }
        }
        for (index, finding) in nonces.totalFees { add([finding], at: index) }
    }

    /// Holds a payroll against the payments of the `journal`, which is in the order of signing.
    package mutating func comparePayroll(with journal: [PastPayment], contacts: [Contact]) {
        let changes = PayrollChanges(of: payrollRows, since: journal, contacts: contacts)
        for index in payrollRows.indices { payrollRows[index].change = changes.changes[index] }
        self.changes = changes
    }

    /// Lists each finding once, though several requests may raise it.
    package var findings: [Finding] { reviews.flatMap(\.findings).distinct }

    /// The Keccak-256 hash of each request's signer and signing hash, in order. It covers all that is signed.
    package var digest: Hash {
        Hash(keccak: Parallel.flatMap(reviews) { ($0.request.from ?? .zero).bytes + $0.request.signingHash.bytes })
    }

    /// Adds what only the caller can find, such as a broken policy, to the request at `index`.
    package mutating func add(_ findings: [Finding], at index: Int) {
        if !findings.isEmpty { reviews[index] = reviews[index].adding(findings) }
    }

    /// Returns the review as a strict person sees it, with the strict warnings as dangers.
    package var strict: BatchReview {
        var copy: BatchReview = self
        copy.reviews = reviews.map(\.strict)
        return copy
    }
}

extension Review {
    fileprivate var unnamedParties: [Address] {
        parties.filter { party in
            directory.name(of: party) == nil && directory.safe(at: party, on: chainID) == nil
                && directory.contract(at: party, on: chainID) == nil
        }
    }
}

extension BatchReview: JSONConvertible {
    package var json: JSON { ["requests": reviews, "totals": totals.map { $0.json(directory: directory) }] }
}
