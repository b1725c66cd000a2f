import Codecs
import Database
import Ethereum
import Node

/// A site's call for a signature. It is kept until its answer has been had, whatever becomes of the caller.
package struct DappRequest: Sendable {
    /// Random, so that only the caller and the page can name it.
    package let ticket: String
    package let origin: Origin
    package let title: String?
    package let chainID: ChainID
    package let method: String
    /// The same for a call and its retry.
    package let digest: Hash
    /// What was asked and what is dangerous about it, while it waits for consent.
    package var awaitingConsent: (parameters: [JSON], review: JSON)?
    package var draft: UUID?
    /// With a draft, the node's last refusal to send it. Without, why there will be none.
    package var refusal: RPCError?

    package init(ticket: String, origin: Origin, title: String?, chainID: ChainID, method: String, digest: Hash) {
        self.ticket = ticket
        self.origin = origin
        self.title = title
        self.chainID = chainID
        self.method = method
        self.digest = digest
    }
}

/// The sites' requests for signatures.
package struct DappRequestTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Answered calls stay for a while, since a second caller may be waiting on the same one.
    private static let answeredCallsKept: Int = 256

    package func call(withTicket ticket: String) throws -> DappRequest? { try calls(where: "ticket = ?", ticket).first }
    package func callsAwaitingConsent() throws -> [DappRequest] { try calls(where: "parameters IS NOT NULL") }

    /// It waits for any answer that is being handed over, so a call that follows an answer never counts as a retry.
    package func unansweredCalls(from origin: Origin) throws -> [DappRequest] {
        try SiteLocks(store).holding(.answering, of: origin) {
            try calls(where: "origin = ? AND NOT is_answered", origin)
        }
    }

    package func save(_ call: DappRequest) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO site_calls (ticket, origin, title, chain_id, method, digest, parameters, review, draft, refusal, is_answered)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)
            """, call.ticket, call.origin,
            call.title, call.chainID, call.method, call.digest, call.awaitingConsent?.parameters.json,
            call.awaitingConsent?.review,
            call.draft, call.refusal)
    }

    package func markAnswered(_ tickets: [String]) throws {
        guard !tickets.isEmpty else { return }
        try database.transaction {
            try database.run(
                "DELETE FROM site_calls WHERE is_answered AND rowid < (SELECT max(rowid) FROM site_calls) - ?",
                Self.answeredCallsKept)
            for ticket in tickets { try database.run("UPDATE site_calls SET is_answered = 1 WHERE ticket = ?", ticket) }
        }
    }

    private func calls(where condition: String, _ values: any Storable...) throws -> [DappRequest] {
        try database.rows(
            """
            SELECT ticket, origin, title, chain_id, method, digest, parameters, review, draft, refusal
            FROM site_calls WHERE \(condition) ORDER BY rowid
            """, values
        ) { row in
            var call = DappRequest(
                ticket: try row.next(), origin: try row.next(), title: try row.next(), chainID: try row.next(),
                method: try row.next(), digest: try row.next())
            let parameters: [JSON]? = try row.next { (list: JSON?) in try list.map([JSON].init(json:)) }
            if let review: JSON = try row.next(), let parameters { call.awaitingConsent = (parameters, review) }
            call.draft = try row.next()
            call.refusal = try row.next()
            return call
        }
    }
}
