import Codecs
import Ethereum
import Node

/// A site's call for a signature. It is kept until its answer has been had, whatever becomes of the caller.
package struct SiteCall: Sendable {
    /// Random, so that only the caller and the page can name it.
    package let ticket: String
    package let origin: Origin
    package let title: String?
    package let chainID: UInt64
    package let method: String
    /// The same for a call and its retry.
    package let digest: Hash
    /// What was asked and what is dangerous about it, while it waits for consent.
    package var held: (parameters: [JSON], review: JSON)?
    package var draft: UUID?
    /// With a draft, the node's last refusal to send it. Without, why there will be none.
    package var refusal: Refusal?

    package init(ticket: String, origin: Origin, title: String?, chainID: UInt64, method: String, digest: Hash) {
        self.ticket = ticket
        self.origin = origin
        self.title = title
        self.chainID = chainID
        self.method = method
        self.digest = digest
    }
}

extension Store {
    /// Answered calls stay for a while, since a second caller may be waiting on the same one.
    private static let answeredCallsKept: Int = 256

    package func call(withTicket ticket: String) throws -> SiteCall? { try calls(where: "ticket = ?", ticket).first }
    package func heldCalls() throws -> [SiteCall] { try calls(where: "parameters IS NOT NULL") }

    /// It waits for any answer that is being handed over, so a call that follows an answer never counts as a retry.
    package func unansweredCalls(from origin: Origin) throws -> [SiteCall] {
        try holding(.answering, of: origin) { try calls(where: "origin = ? AND NOT is_answered", origin) }
    }

    func hasUnansweredCall(for draft: UUID) throws -> Bool {
        try !calls(where: "draft = ? AND NOT is_answered", draft).isEmpty
    }

    package func save(_ call: SiteCall) throws {
        try database.run(
            "INSERT OR REPLACE INTO site_calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", call.ticket, call.origin,
            call.title, call.chainID, call.method, call.digest, call.held?.parameters.json, call.held?.review,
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

    /// Whichever process was refused, the site that waits for the payment hears of it.
    func note(_ rejection: Rejection) throws {
        try database.run("UPDATE site_calls SET refusal = ? WHERE draft = ?", rejection.refusal, rejection.payment.id)
    }

    private func calls(where condition: String, _ values: any Storable...) throws -> [SiteCall] {
        try database.rows("SELECT * FROM site_calls WHERE \(condition) ORDER BY rowid", values) { row in
            var call = SiteCall(
                ticket: try row.next(), origin: try row.next(), title: try row.next(), chainID: try row.next(),
                method: try row.next(), digest: try row.next())
            let parameters: [JSON]? = try row.next { (list: JSON?) in try list.map([JSON].init(json:)) }
            if let review: JSON = try row.next(), let parameters { call.held = (parameters, review) }
            call.draft = try row.next()
            call.refusal = try row.next()
            return call
        }
    }
}

extension Refusal: JSONConvertible, Storable {
    /// JSON-RPC's error object.
    package var json: JSON { (["code": code ?? -32000, "message": message, "data": data] as JSON).omittingNulls }

    package var stored: Cell { json.stored }

    package init(stored: Cell) throws {
        let json = try JSON(stored: stored)
        let code: Int? = if case .number(let text) = json["code"] { Int(text) } else { nil }
        self.init(code: code, message: try json.required("message"), data: json["data"])
    }
}
