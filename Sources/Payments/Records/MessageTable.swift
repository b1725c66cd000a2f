import Codecs
import Database
import Envelope

/// The requests that are not transactions, with their signatures.
package struct MessageTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    private static let isRecovered: String = "id IN (SELECT id FROM recovered_signatures)"

    package func unsignedMessages() throws -> [Message] {
        try messages(where: "signature IS NULL AND NOT is_discarded AND NOT \(Self.isRecovered)")
    }

    package func allMessages() throws -> [Message] { try messages(where: "TRUE") }

    func message(withID id: UUID) throws -> Message? { try messages(where: "id = ?", id).first }

    /// `prefix` holds only hex digits and dashes.
    package func messages(withIDStarting prefix: String) throws -> [Message] {
        try messages(where: "id >= ? AND id < ?", prefix, prefix + "~")
    }

    package func discard(_ messages: [Message]) throws {
        for message in messages {
            try database.run("UPDATE messages SET is_discarded = 1 WHERE id = ?", message.request.id)
        }
    }

    func save(_ message: Message) throws {
        try database.run(
            "INSERT OR REPLACE INTO messages (id, request, signature, is_discarded) VALUES (?, ?, ?, ?)",
            message.request.id, message.request.json,
            message.signature,
            message.isDiscarded)
    }

    private func messages(where condition: String, _ values: any Storable...) throws -> [Message] {
        try database.rows(
            "SELECT request, signature, is_discarded, \(Self.isRecovered) FROM messages WHERE \(condition) ORDER BY rowid",
            values
        ) {
            Message(
                request: try $0.next(Request.init(json:)), signature: try $0.next(), isDiscarded: try $0.next(),
                isRecovered: try $0.next())
        }
    }
}
