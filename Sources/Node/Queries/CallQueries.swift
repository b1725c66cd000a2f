import Codecs
import Ethereum
import Failures

/// What came of running a call on the node.
package enum Execution<Output> {
    case succeeded(Output)
    /// The reason is safe to print.
    case failed(reason: String)

    package var output: Output? { if case .succeeded(let output) = self { output } else { nil } }
    package var reason: String? { if case .failed(let reason) = self { reason } else { nil } }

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

extension Query<UInt256?> {
    /// The word is nil if the call fails, or the node refuses to run it at that block.
    static func pastWord(of call: Call, at block: UInt64) -> Query {
        Query("eth_call", call.object(from: nil), BlockTag.number(block)) { result in
            Execution.succeeded(try result.data()).word
        } refused: { _ in
            .some(nil)
        }
    }
}

extension Query<Bytes?> {
    /// What a call that always reverts gives back. It is nil if the call succeeds, or the node does not pass that on.
    package static func revertData(of call: Call) -> Query {
        Query("eth_call", call.object(from: nil), BlockTag.latest) { _ in
            nil
        } refused: { refusal in
            refusal.isExecutionFailure ? .some(refusal.revertData) : nil
        }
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
