import Codecs
import Ethereum
import Failures
import Review

/// Which entries of the journal a person wants to see. What is nil lets all through.
package struct JournalFilter {
    private let includesChanges: Bool
    private let from: Address?
    private let party: Address?
    private let chainID: ChainID?
    private let reference: String?
    private let since: Period?
    private let until: Period?

    package init(
        includesChanges: Bool, from: Address?, party: Address?, chainID: ChainID?, reference: String?, since: Period?,
        until: Period?
    ) {
        self.includesChanges = includesChanges
        self.from = from
        self.party = party
        self.chainID = chainID
        self.reference = reference
        self.since = since
        self.until = until
    }

    package func passes(_ entry: JournalEntry) -> Bool {
        if let since, entry.time < since.start { return false }
        if let until, entry.time >= until.end { return false }
        guard let record = entry.signature else { return includesChanges }
        let signing: PastRequest = record.signing
        let isFrom: Bool = from == nil || signing.from == from || signing.safeUse?.safe == from
        let hasReference: Bool =
            reference == nil || signing.reference == reference || signing.references.contains { $0 == reference }
        return isFrom && hasReference && (chainID == nil || signing.chainID == chainID)
            && (party == nil || record.to == party || record.outflows.contains { $0.party == party })
    }
}
