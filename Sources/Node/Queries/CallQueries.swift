import Codecs
import Ethereum
import Failures

/// What came of running a call on the node.
package enum Execution<Output> {
    case succeeded(Output)
    /// The reason is safe to print.
    case failed(reason: String)

    package var output: Output? { if case .succeeded(let output) = self { output } else { nil } }

    fileprivate init?(_ refusal: RPCError) {
        guard refusal.isExecutionFailure else { return nil }
        self = .failed(reason: refusal.reason)
    }
}

extension Execution<Bytes> {
    /// The first word of the output.
    package var word: UInt256? { output.flatMap { $0.count >= 32 ? UInt256(bigEndian: $0[..<32]) : nil } }

    func failure(toRead what: String, of contract: Address) -> Failure {
        let reason: String =
            if case .failed(let reason) = self { "it fails with \(reason)" } else { "it returns no number" }
        return Failure(
            .nodeRefused, "\(what) could not be read from \(contract): \(reason)",
            next: "Check that it is a token of this network")
    }
}

extension Query<Execution<Bytes>> {
    package static func call(_ call: Call, from sender: Address? = nil, at block: BlockTag = .latest) -> Query {
        Query(
            "eth_call", call.object(from: sender), block, read: { .succeeded(try $0.data()) }, refused: Execution.init)
    }
}

extension Query<Execution<UInt64>> {
    /// Estimates a call's gas. No fee is named: with one, geth caps the gas at what the balance buys, and refuses to
    /// send everything.
    package static func gas(for call: Call, from sender: Address, authorizations: [SignedAuthorization] = []) -> Query {
        let object: JSON = call.object(from: sender).merging(
            authorizations.isEmpty ? [:] : ["authorizationList": authorizations])
        return Query("eth_estimateGas", object, read: { .succeeded(try $0.count()) }, refused: Execution.init)
    }

    /// The gas of sending nothing to oneself, which tells the forks apart. Any refusal counts as a failed run.
    package static var gasOfIdleTransaction: Query {
        Query("eth_estimateGas", Call(to: .nobody).object(from: .nobody)) { result in
            .succeeded(try result.count())
        } refused: { refusal in
            .failed(reason: refusal.reason)
        }
    }
}

extension Address {
    /// An address that has no code and whose key nobody holds, for questions about the node itself.
    static let nobody = Address(constant: "0x1234567890123456789012345678901234560000")
}

extension Call {
    func object(from sender: Address?) -> JSON {
        let object: JSON = [
            "from": sender, "to": to, "value": value == 0 ? nil : value.quantity,
            "data": data.isEmpty ? nil : data.prefixedHex,
        ]
        return object.omittingNulls
    }
}
