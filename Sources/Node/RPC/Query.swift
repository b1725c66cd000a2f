import Codecs
import Failures

package struct RPCCall {
    let method: String
    let parameters: [JSON]

    var hasEffects: Bool { method == "eth_sendRawTransaction" }
}

/// Calls to a node, and how to read their replies. Queries combine, so that many travel in one HTTP request.
package struct Query<Value> {
    let calls: [RPCCall]
    /// Takes one reply for each call from the front.
    let read: (inout ArraySlice<Reply>) throws -> Value

    /// A query that needs no node.
    package static func just(_ value: Value) -> Query { Query(calls: []) { _ in value } }

    package static func all<Element>(_ queries: [Query<Element>]) -> Query where Value == [Element] {
        Query(calls: queries.flatMap(\.calls)) { replies in try queries.map { try $0.read(&replies) } }
    }

    package func map<Other>(_ transform: @escaping (Value) throws -> Other) -> Query<Other> {
        Query<Other>(calls: calls) { try transform(read(&$0)) }
    }

    package func and<Other>(_ other: Query<Other>) -> Query<(Value, Other)> {
        Query<(Value, Other)>(calls: calls + other.calls) { (try read(&$0), try other.read(&$0)) }
    }
}

extension Query {
    /// One call. `refused` gives the value for a refusal that is an answer too; any other refusal is a failure.
    package init(
        _ method: String, _ parameters: any JSONConvertible..., read: @escaping (JSON) throws -> Value,
        refused: @escaping (RPCError) -> Value? = { _ in nil }
    ) {
        self.init(calls: [RPCCall(method: method, parameters: parameters.map(\.json))]) { replies in
            switch replies.removeFirst() {
            case .success(let result):
                return try recasting(as: { Failure.malformed("\(method): \($0)") }) { try read(result) }
            case .failure(let refusal):
                guard let value = refused(refusal) else { throw refusal.failure(of: method) }
                return value
            }
        }
    }
}
