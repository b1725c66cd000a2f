import Codecs
import Database
import Node

/// What drafting and sending must know of the bridge's requests, and tell them. The bridge may be another process.
package struct AwaitingDapps: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    func hasUnansweredCall(for draft: UUID) throws -> Bool {
        try database.value("SELECT 1 FROM site_calls WHERE draft = ? AND NOT is_answered", draft) == true
    }

    /// Whichever process was refused, the site that waits for the payment hears of it.
    func report(_ refusal: RPCError?, ofDraft draft: UUID) throws {
        try database.run("UPDATE site_calls SET refusal = ? WHERE draft = ?", refusal, draft)
    }
}

extension RPCError: JSONConvertible, Storable {
    /// JSON-RPC's error object.
    package var json: JSON { (["code": code ?? -32000, "message": message, "data": data] as JSON).omittingNulls }

    package var stored: Cell { json.stored }

    package init(stored: Cell) throws {
        let json = try JSON(stored: stored)
        let code: Int? = if case .number(let text) = json["code"] { Int(text) } else { nil }
        self.init(code: code, message: try json.required("message"), data: json["data"])
    }
}
