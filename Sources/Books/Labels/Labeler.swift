import Accounts
import Codecs
import Ethereum
import Failures
import Payments

/// Gives a category or a memo to the entries that a person names.
package struct Labeler: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// `reference` is an entry's id, a transaction's hash, or whatever names a payment or a batch. Returns the entries.
    package func label(_ reference: String, with label: Label) throws -> [EntryID] {
        let entries: [EntryID] = try entries(named: reference)
        guard !entries.isEmpty else {
            throw Failure(
                .notFound, "the books of \(network.name) have no entry for \(reference.quoted)",
                next: "Run \(watcher: "sync") once it is mined, or name its network with \(option: "network")")
        }
        try database.transaction {
            for entry in entries { try LabelTable(books).apply(label, to: entry) }
        }
        return entries
    }

    private func entries(named reference: String) throws -> [EntryID] {
        if let id = EntryID(reference) { return try exists(id) ? [id] : [] }
        if let bytes = Hex.decode(prefixed: reference.lowercased()), bytes.count == 32 {
            let hash = try Hash(bytes: bytes)
            return try entries { $0.hash == hash || $0.safeRow?.safeTxHash == hash }
        }
        let selection: Selection = try DraftFinder(store).select(reference)
        let payments = Set(selection.payments.map(\.id))
        let rows = Set(
            selection.safeTransactions.flatMap { proposal in
                proposal.rows.indices
                    .filter { selection.reference == nil || proposal.rows[$0].claims.reference == selection.reference }
                    .map { SafeRowID(safeTxHash: proposal.hash, position: $0) }
            })
        return try entries { $0.payment.map(payments.contains) == true || $0.safeRow.map(rows.contains) == true }
    }

    private func exists(_ id: EntryID) throws -> Bool {
        try CheckpointTable(books).withRemainders().contains { $0.id == id } || !entries { $0.id == id }.isEmpty
    }

    private func entries(where isMeant: (Movement) -> Bool) throws -> [EntryID] {
        var found: [EntryID] = []
        try MovementTable(books).forEachMovement(of: nil, during: .always) { if isMeant($0) { found.append($0.id) } }
        return found.distinct
    }
}
