import Codecs
import Database

/// The labels of one network's entries.
struct LabelTable: BooksClient {
    let books: Books

    init(_ books: Books) { self.books = books }

    func labels() throws -> [EntryID: Label] {
        let rows: [(id: String, label: Label)] = try database.rows(
            "SELECT entry, category, memo FROM labels WHERE chain_id = ?", chainID
        ) { (try $0.next(), Label(category: try $0.next(), memo: try $0.next())) }
        return Dictionary(keepingFirst: rows.compactMap { row in EntryID(row.id).map { ($0, row.label) } })
    }

    /// What the label leaves out stays as it is, and an empty text takes the old one away.
    func apply(_ label: Label, to entry: EntryID) throws {
        try database.run(
            """
            INSERT INTO labels (chain_id, entry, category, memo) VALUES (?1, ?2, nullif(?3, ''), nullif(?4, ''))
            ON CONFLICT DO UPDATE SET category = nullif(coalesce(?3, category), ''), memo = nullif(coalesce(?4, memo), '')
            """, chainID, entry.description, label.category, label.memo)
    }
}
