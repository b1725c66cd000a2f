import Codecs

extension Query<Reply> {
    /// Somebody else's call. The node's result or refusal comes back as it is.
    package static func forwarding(_ method: String, _ parameters: [JSON]) -> Query {
        Query(calls: [RPCCall(method: method, parameters: parameters)]) { $0.removeFirst() }
    }
}
