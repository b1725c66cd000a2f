import Codecs
import Envelope
import Ethereum
import Failures
import Platform

/// The review of everything that one confirmation would sign.
package struct BatchReview: Sendable {
    /// One for each request, in their order.
    package private(set) var reviews: [Review]
    /// Indices into `reviews`, grouped: of the requests that share sender, chain and nonce only one can be mined.
    package let payments: [[Int]]
    /// Those who are neither contacts, nor own addresses, nor past payees.
    package let newRecipients: [Address]
    package let directory: Directory

    package init(_ requests: [Request], knowing knowledge: Knowledge) throws {
        try Limit.requests.check(requests.count)
        let directory = Directory(knowledge)
        var reviews: [Review] = try Parallel.map(requests) { try Review($0, directory: directory) }
        var history = History(past: knowledge.past, batch: reviews, directory: directory)
        let slots: [Slot?] = reviews.map(\.slot)
        let gaps = NonceGaps(slots: Set(slots.lazy.compactMap { $0 }), knowledge: knowledge)
        for (index, signing) in Parallel.map(reviews, { Signing($0) }).enumerated() {
            let gap: Finding? = history.holds(signing) ? nil : slots[index].flatMap(gaps.finding)
            reviews[index].findings += history.admit(signing, parties: reviews[index].parties)
            if let gap { reviews[index].findings.append(gap) }
        }
        self.reviews = reviews
        self.directory = directory
        payments = Self.grouped(by: slots)
        newRecipients =
            reviews.flatMap(\.parties).filter { directory.name(of: $0) == nil && !history.hasPaid($0) }.distinct
    }

    /// Each finding once, though several requests may raise it.
    package var findings: [Finding] { reviews.flatMap(\.findings).distinct }

    /// Adds what only the caller can find, such as a broken policy, to the request at `index`.
    package mutating func add(_ finding: Finding, at index: Int) { reviews[index].findings.append(finding) }

    private static func grouped(by slots: [Slot?]) -> [[Int]] {
        var groups: [[Int]] = []
        var places: [Slot: Int] = [:]
        for (index, slot) in slots.enumerated() {
            if let slot, let place = places[slot] {
                groups[place].append(index)
            } else {
                if let slot { places[slot] = groups.count }
                groups.append([index])
            }
        }
        return groups
    }
}

extension Review {
    /// Nil for a message, and where the sender is not named: then nothing says that two requests exclude each other.
    fileprivate var slot: Slot? {
        guard let from = request.from, let nonce = request.payload.transaction?.nonce else { return nil }
        return Slot(account: Slot.Account(address: from, chainID: chainID), nonce: nonce)
    }
}

extension BatchReview: JSONConvertible {
    package var json: JSON { ["requests": reviews, "totals": totals.map { $0.json(directory: directory) }] }
}
