import Codecs
import Database
import Envelope
import Ethereum
import Exports

/// The requests that a signer's export says were signed. The signatures themselves are lost with the old watcher.
package struct RecoveredSignatureTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// A message that is known only by its summary keeps that, since it says what others may take.
    func add(_ request: SignedRequest) throws {
        let summary: JSON? = request.kind == .transaction ? nil : request.summary?.json
        try database.run(
            "INSERT OR IGNORE INTO recovered_signatures (id, signing_hash, signer, summary) VALUES (?, ?, ?, ?)",
            request.id, request.signingHash, request.from, summary)
    }

    func signers(of signingHash: Hash) throws -> [Address] {
        try database.rows("SELECT signer FROM recovered_signatures WHERE signing_hash = ?", signingHash) {
            try $0.next()
        }
    }

    /// Whether the response answers a message that is known only by its summary. `prefix` is the start of its id.
    func hasSummarisedMessage(answeredBy response: Response, withIDStarting prefix: String) throws -> Bool {
        let sql: String =
            "SELECT signing_hash, signer FROM recovered_signatures WHERE id >= ? AND id < ? AND summary IS NOT NULL"
        let signed: [(hash: Hash, signer: Address)] = try database.rows(sql, prefix, prefix + "~") {
            (try $0.next(), try $0.next())
        }
        return signed.contains { response.signature.signer(of: $0.hash) == $0.signer }
    }

    /// The summaries of an address's messages, where the store lacks the messages themselves.
    package func summaries(signedBy signer: Address) throws -> [SignedRequest.Summary] {
        let sql: String = """
            SELECT summary FROM recovered_signatures
            WHERE signer = ? AND summary IS NOT NULL AND id NOT IN (SELECT id FROM messages)
            """
        return try database.rows(sql, signer) { try $0.next(SignedRequest.Summary.init(json:)) }
    }
}
