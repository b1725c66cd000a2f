import Codecs
import Database
import Node

/// The dapp requests that wait for drafts. They are shared through the store, as the bridge may be another process.
package struct AwaitingDapps: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    func hasUnansweredCall(for draft: UUID) throws -> Bool {
        try database.value("SELECT 1 FROM site_calls WHERE draft = ? AND NOT is_answered", draft) == true
    }

    /// Stores the node's error, so that the waiting dapp hears of it whichever process sent the payment.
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
