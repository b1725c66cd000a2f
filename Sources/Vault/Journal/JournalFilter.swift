import Codecs
import Ethereum
import Failures
import Review

/// Which entries of the journal a person wants to see. What is nil lets all through.
package struct JournalFilter {
    private let includesChanges: Bool
    private let from: Address?
    private let party: Address?
    private let chainID: UInt64?
    private let reference: String?
    private let firstDay: String?
    private let lastDay: String?

    package init(
        includesChanges: Bool, from: Address?, party: Address?, chainID: UInt64?, reference: String?, firstDay: String?,
        lastDay: String?
    ) {
        self.includesChanges = includesChanges
        self.from = from
        self.party = party
        self.chainID = chainID
        self.reference = reference
        self.firstDay = firstDay
        self.lastDay = lastDay
    }

    /// Checks a day written as `2026-01-31`, a form that sorts as the days do.
    package static func day(_ text: String) throws -> String {
        let parts: [Substring] = text.split(separator: "-", omittingEmptySubsequences: false)
        let numbers: [UInt16] = parts.compactMap { UInt16(decimal: $0) }
        guard parts.map(\.count) == [4, 2, 2], numbers.count == 3, (1...12).contains(numbers[1]),
            (1...31).contains(numbers[2])
        else { throw Failure(.usage, "\(text.quoted) is not a date", next: "Write it as 2026-01-31") }
        return text
    }

    package func passes(_ entry: JournalEntry) -> Bool {
        if firstDay != nil || lastDay != nil {
            let day = String(Timestamp.text(entry.time)?.prefix(10) ?? "9999-12-31")
            guard day >= firstDay ?? day, day <= lastDay ?? day else { return false }
        }
        guard let record = entry.signature else { return includesChanges }
        let signing: Signing = record.signing
        return (from == nil || signing.from == from) && (chainID == nil || signing.chainID == chainID)
            && (reference == nil || signing.reference == reference)
            && (party == nil || record.to == party || record.outflows.contains { $0.party == party })
    }
}
