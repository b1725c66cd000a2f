import Codecs
import Database
import Node
import Screens

/// The sites' requests for signatures.
struct DappRequestTable: StoreClient {
    let store: Store

    init(_ store: Store) { self.store = store }

    /// Answered requests stay for a while, since a second caller may be waiting on the same one.
    private static let answeredRequestsKept: Int = 256

    func request(withTicket ticket: String) throws -> DappRequest? { try requests(where: "ticket = ?", ticket).first }
    func awaitingConsent() throws -> [DappRequest] { try requests(where: "parameters IS NOT NULL") }

    /// This waits for any answer that is being handed over, so a call that follows an answer never counts as a retry.
    func unanswered(from origin: Origin) throws -> [DappRequest] {
        try SiteLocks(store).holding(.answering, of: origin) {
            try requests(where: "origin = ? AND NOT is_answered", origin)
        }
    }

    func save(_ request: DappRequest) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO site_calls (
                ticket, origin, title, chain_id, method, digest, parameters, review, draft, refusal, is_answered)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)
            """, request.ticket, request.origin, request.title, request.chainID, request.method, request.digest,
            request.awaitingConsent?.parameters.json, request.awaitingConsent?.review.json, request.draft,
            request.refusal)
    }

    func markAnswered(_ tickets: [String]) throws {
        guard !tickets.isEmpty else { return }
        try database.transaction {
            try database.run(
                "DELETE FROM site_calls WHERE is_answered AND rowid < (SELECT max(rowid) FROM site_calls) - ?",
                Self.answeredRequestsKept)
            for ticket in tickets { try database.run("UPDATE site_calls SET is_answered = 1 WHERE ticket = ?", ticket) }
        }
    }

    private func requests(where condition: String, _ values: any Storable...) throws -> [DappRequest] {
        try database.rows(
            """
            SELECT ticket, origin, title, chain_id, method, digest, parameters, review, draft, refusal
            FROM site_calls WHERE \(condition) ORDER BY rowid
            """, values
        ) { row in
            var request = DappRequest(
                ticket: try row.next(), origin: try row.next(), title: try row.next(), chainID: try row.next(),
                method: try row.next(), digest: try row.next())
            let parameters: [JSON]? = try row.next { (list: JSON?) in try list.map([JSON].init(json:)) }
            let review: ReviewCard? = try row.next { (card: JSON?) in try card.map(ReviewCard.init(json:)) }
            if let parameters, let review {
                request.awaitingConsent = DappRequest.PendingConsent(parameters: parameters, review: review)
            }
            request.draft = try row.next()
            request.refusal = try row.next()
            return request
        }
    }
}
