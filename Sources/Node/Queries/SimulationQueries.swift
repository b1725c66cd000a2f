import Codecs
import Ethereum

/// What came of one call in `eth_simulateV1`.
package struct SimulatedCall: JSONReadable, Sendable {
    /// The node logs each payment of coin as a transfer of this address (ERC-7528), which is no token.
    package static let coinTracer = Address(constant: "0xEeeeeEeeeEeEeeEeEeEeeEEEeeeeEeeeeeeeEEeE")

    package let succeeded: Bool
    package let logs: [Log]

    package init(json: JSON) throws {
        succeeded = try json.required("status") { try $0.count() } == 1
        logs = try succeeded ? json.required("logs") : []
    }
}

extension Query<[SimulatedCall]> {
    /// Runs the calls one after another on the newest block. No fee is named, so none is charged.
    package static func simulation(of calls: [Call], from sender: Address) -> Query {
        let block: JSON = ["calls": calls.map { $0.object(from: sender) }]
        let options: JSON = ["blockStateCalls": [block], "traceTransfers": true]
        return Query("eth_simulateV1", options, BlockTag.latest) { result in
            try [JSON](json: result).flatMap { block -> [SimulatedCall] in try block.required("calls") }
        }
    }
}
