import Codecs
import Database
import Ethereum

/// What a person has said of an entry afterwards.
package struct Label: Equatable, Sendable {
    package var category: String?
    /// It is shown in place of the draft's memo.
    package var memo: String?

    package init(category: String? = nil, memo: String? = nil) {
        self.category = category
        self.memo = memo
    }
}

/// Names an entry by its content, and not by its place in the chain, which a reorganisation changes.
package struct EntryID: Hashable, Sendable, CustomStringConvertible, JSONConvertible {
    private static let length: Int = 8

    package let description: String

    init(of parts: Bytes...) {
        description = Bytes(Hash(keccak: parts.flatMap { [UInt8(clamping: $0.count)] + $0 }).bytes[..<Self.length]).hex
    }

    init?(_ text: String) {
        guard text.count == 2 * Self.length, text.allSatisfy(\.isHexDigit) else { return nil }
        description = text.lowercased()
    }

    package var json: JSON { .string(description) }
}

extension Movement {
    package var id: EntryID {
        let origin: Bytes = hash?.bytes ?? block.bigEndianBytes + UInt64(clamping: part).bigEndianBytes
        return EntryID(
            of: origin, address.bytes, counterparty.bytes, [sender == address ? 1 : 0], asset.contract?.bytes ?? [],
            item?.word ?? [], amount.minimalBytes, safeRow?.position.map { UInt64(clamping: $0).bigEndianBytes } ?? [])
    }
}

extension Checkpoint {
    /// The id of its remainder.
    var id: EntryID { EntryID(of: block.bigEndianBytes, holding.address.bytes, holding.asset.contract?.bytes ?? []) }
}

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
