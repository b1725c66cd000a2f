import Codecs

extension Query<Reply> {
    /// Forwards a dapp's call. The node's result or error comes back as it is.
    package static func forwarding(_ method: String, _ parameters: [JSON]) -> Query {
        Query(calls: [RPCCall(method: method, parameters: parameters)]) { $0.removeFirst() }
    }
}
