import Envelope
import Ethereum

/// Holds what follows from a batch's nonces: which requests exclude each other, which must wait, and their fees in sum.
struct NonceAnalysis {
    /// Each group indexes the reviews that share a nonce.
    let groups: [[Int]]
    /// Each review has a finding here if it would wait for a nonce that is not known.
    let gaps: [Finding?]
    let totalFees: [(index: Int, finding: Finding)]

    init(of reviews: [Review], after past: [PastRequest], knowing knowledge: ReviewContext, directory: ReviewIndex) {
        let nonceKeys: [NonceKey?] = reviews.map(\.nonceKey)
        let known = NonceGaps(
            nonceKeys: Set(nonceKeys.compactMap(\.self)), past: past, nextNonces: knowledge.nextNonces)
        gaps = nonceKeys.map { $0.flatMap(known.finding) }
        groups = Self.grouped(by: zip(nonceKeys, reviews).map { $0 ?? $1.signedSafeNonceKey })
        totalFees = TotalFeeCheck.findings(
            in: reviews, groups: groups, ownAddresses: knowledge.ownAddresses, directory: directory)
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
    /// A message has no key, nor has a request with no sender: nothing then says that two requests exclude each other.
    var nonceKey: NonceKey? {
        guard let from = request.from, let nonce else { return nil }
        return NonceKey(nonce, of: from, on: chainID)
    }

    fileprivate var signedSafeNonceKey: NonceKey? {
        safeReading?.use.role == .signature ? safeReading?.use.nonceKey(on: chainID) : nil
    }
}
