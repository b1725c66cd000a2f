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
    /// Only a signer can tell this, from its journal, and only for a payroll.
    package var changes: PayrollChanges?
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
        var reviews: [Review] = try Parallel.map(requests) { try Review($0, directory: directory) }
        try directory.packedDescriptors.checkUnpacked()
        let filter = PastFilter(for: reviews)
        let past: [PastRequest] = try recall(filter)
        var duplicates = DuplicateCheck(past: past, filter: filter, batchSize: reviews.count, directory: directory)
        let nonceKeys: [NonceKey?] = reviews.map(\.nonceKey)
        let gaps = NonceGaps(
            nonceKeys: Set(nonceKeys.lazy.compactMap { $0 }), past: past, nextNonces: knowledge.nextNonces)
        for (index, signing) in Parallel.map(reviews, { PastRequest($0) }).enumerated() {
            let gap: Finding? = duplicates.hasSigned(signing) ? nil : nonceKeys[index].flatMap(gaps.finding)
            reviews[index].findings += duplicates.admit(signing, parties: reviews[index].parties)
            if let gap { reviews[index].findings.append(gap) }
        }
        self.reviews = reviews
        self.directory = directory
        nonceGroups = Self.grouped(by: zip(nonceKeys, reviews).map { $0 ?? $1.signedSafeNonceKey })
        newRecipients = Parallel.flatMap(reviews) { $0.unnamedParties }.filter { !duplicates.hasPaid($0) }.distinct
        for (index, finding) in TotalFeeCheck.findings(in: self, ownAddresses: knowledge.ownAddresses) {
            add(finding, at: index)
        }
    }

    /// Lists each finding once, though several requests may raise it.
    package var findings: [Finding] { reviews.flatMap(\.findings).distinct }

    /// The Keccak-256 hash of each request's signer and signing hash, in order. It covers all that is signed.
    package var digest: Hash {
        Hash(keccak: reviews.flatMap { ($0.request.from ?? .zero).bytes + $0.request.signingHash.bytes })
    }

    /// Adds what only the caller can find, such as a broken policy, to the request at `index`.
    package mutating func add(_ finding: Finding, at index: Int) { reviews[index].findings.append(finding) }

    /// Returns the review as a strict person sees it, with the strict warnings as dangers.
    package var strict: BatchReview {
        var copy: BatchReview = self
        for index in reviews.indices where reviews[index].findings.contains(where: \.isStrict) {
            copy.reviews[index].findings = reviews[index].findings.map(\.strict)
        }
        return copy
    }

    private static func grouped(by nonceKeys: [NonceKey?]) -> [[Int]] {
        var groups: [[Int]] = []
        var places = [NonceKey: Int](minimumCapacity: nonceKeys.count)
        for (index, nonceKey) in nonceKeys.enumerated() {
            if let nonceKey, let place = places[nonceKey] {
                groups[place].append(index)
            } else {
                if let nonceKey { places[nonceKey] = groups.count }
                groups.append([index])
            }
        }
        return groups
    }
}

extension Review {
    /// A message has no slot, nor has a request with no sender: nothing then says that two requests exclude each other.
    fileprivate var nonceKey: NonceKey? {
        guard let from = request.from, let nonce = request.payload.transaction?.nonce else { return nil }
        return NonceKey(nonce, of: from, on: chainID)
    }

    fileprivate var signedSafeNonceKey: NonceKey? {
        safeReading?.use.role == .signature ? safeReading?.use.nonceKey(on: chainID) : nil
    }

    fileprivate var unnamedParties: [Address] {
        parties.filter { party in
            directory.name(of: party) == nil && directory.safe(at: party, on: chainID) == nil
                && directory.contract(at: party, on: chainID) == nil
        }
    }
}

extension Finding {
    /// This is the finding as a strict review counts it.
    package var strict: Finding { isStrict ? Finding(code: code, severity: .danger, message: message) : self }
}

extension BatchReview: JSONConvertible {
    package var json: JSON { ["requests": reviews, "totals": totals.map { $0.json(directory: directory) }] }
}
