import Codecs
import Ethereum
import Node

/// One Safe transaction as a receipt shows it. A transaction can execute several, so each gets only its own logs.
package struct SafeExecution {
    package static let success = ABIFunction(constant: "ExecutionSuccess(bytes32 txHash, uint256 payment)")
    package static let failure = ABIFunction(constant: "ExecutionFailure(bytes32 txHash, uint256 payment)")

    /// Only the L2 singletons log this, before they run a transaction.
    private static let contents = ABIFunction(
        constant: """
            SafeMultiSigTransaction(address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, \
            uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, bytes signatures, bytes info)
            """)

    package let safeTxHash: Hash
    package let succeeded: Bool
    /// The logs since the Safe's previous execution in the receipt.
    package let logs: [Log]

    package static func all(of safe: Address, in logs: [Log]) -> [SafeExecution] {
        var executions: [SafeExecution] = []
        var own: [Log] = []
        for log in logs {
            own.append(log)
            guard log.contract == safe, let hash = safeTxHash(in: log) else { continue }
            executions.append(SafeExecution(safeTxHash: hash, succeeded: log.topics[0] == success.topic, logs: own))
            own = []
        }
        return executions
    }

    /// The hash is in the data in 1.3.0, and in a topic from 1.4.1 on.
    static func safeTxHash(in log: Log) -> Hash? {
        guard log.topics.first == success.topic || log.topics.first == failure.topic else { return nil }
        if log.topics.count > 1 { return log.topics[1] }
        return log.data.count < 32 ? nil : UInt256(bigEndian: log.data[..<32]).map(Hash.init(word:))
    }

    /// The transaction that this executed, if it had that nonce. The log names no nonce, but its hash covers one. The
    /// contents come from the Safe's own log, or from wherever they stand in the outer transaction's `calldata`.
    package func transaction(withNonce nonce: UInt64, of safe: Address, on chainID: ChainID, calldata: Bytes)
        -> SafeTransaction?
    {
        let logged: [SafeTransaction] = logs.filter { $0.contract == safe && $0.topics.first == Self.contents.topic }
            .compactMap { ABIDecoding($0.data[...], as: Self.contents.parameters.map(\.type))?.values }
            .compactMap { values in
                let fields = DecodedValue(values, as: Self.contents.parameters)
                return SafeTransaction(fields: fields, safe: safe, chainID: chainID, nonce: nonce)
            }
        let called: [SafeTransaction] = calldata.calls(of: [SafeTransaction.execFunction]).compactMap {
            SafeTransaction(executedBy: $0, safe: safe, chainID: chainID, nonce: nonce)
        }
        return (logged + called).first { $0.hash == safeTxHash }
    }
}

extension Bytes {
    /// The data from each place on where a selector of these functions stands. A relayer carries a call as it is.
    func calls(of functions: [ABIFunction]) -> [Bytes] {
        let starts: [Int] = functions.flatMap { ranges(of: $0.selector).map(\.lowerBound) }
        // Anyone can fill calldata with a selector, and each place costs a copy.
        return starts.prefix(64).map { Bytes(self[$0...]) }
    }
}
