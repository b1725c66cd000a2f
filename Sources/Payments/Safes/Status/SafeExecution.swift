import Accounts
import Codecs
import Ethereum
import Node

/// One Safe transaction as a receipt shows it. A transaction can execute several, so each gets only its own logs.
package struct SafeExecution {
    package static let success = ABIFunction(constant: "ExecutionSuccess(bytes32 txHash, uint256 payment)")
    package static let failure = ABIFunction(constant: "ExecutionFailure(bytes32 txHash, uint256 payment)")

    /// Only the L2 singletons log this, before they run a transaction.
    package static let contents = ABIFunction(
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
    package static func safeTxHash(in log: Log) -> Hash? {
        guard log.topics.first == success.topic || log.topics.first == failure.topic else { return nil }
        if log.topics.count > 1 { return log.topics[1] }
        return log.data.count < 32 ? nil : UInt256(bigEndian: log.data[..<32]).map(Hash.init(word:))
    }

    /// The transaction that this executed, if it had that nonce.
    package func transaction(withNonce nonce: UInt64, of safe: Address, on chainID: ChainID, calldata: Bytes)
        -> SafeTransaction?
    {
        let found: Contents? = contents(of: safe, on: chainID, calldata: calldata, nonces: [nonce])
        return found?.transaction.nonce == nonce ? found?.transaction : nil
    }

    /// What this executed, from the Safe's own log or from wherever it stands in the outer transaction's `calldata`.
    /// Calldata names no nonce, but the hash covers one, so each of `nonces` is tried.
    package func contents(of safe: Address, on chainID: ChainID, calldata: Bytes, nonces: [UInt64]) -> Contents? {
        func proven(_ fields: DecodedValue, at nonce: UInt64) -> Contents? {
            guard let transaction = SafeTransaction(fields: fields, safe: safe, chainID: chainID, nonce: nonce),
                transaction.hash == safeTxHash
            else { return nil }
            return Contents(transaction: transaction, signatures: fields["signatures"].bytes ?? [])
        }

        for log in logs where log.contract == safe && log.topics.first == Self.contents.topic {
            guard let decoding = ABIDecoding(log.data[...], as: Self.contents.parameters.map(\.type)) else { continue }
            let fields = DecodedValue(decoding.values, as: Self.contents.parameters)
            let nonce: UInt64? = fields["info"].bytes.flatMap { UInt256(bigEndian: $0.prefix(32))?.asSafeCount }
            if let found = nonce.flatMap({ proven(fields, at: $0) }) { return found }
        }
        let function: ABIFunction = SafeTransaction.execFunction
        let called: [DecodedValue] = calldata.calls(of: [function]).compactMap { function.decode(calldata: $0) }.map {
            DecodedValue($0.values, as: function.parameters)
        }
        for nonce in nonces {
            for fields in called {
                if let found = proven(fields, at: nonce) { return found }
            }
        }
        return nil
    }

    /// A Safe transaction with the signatures that it was executed with.
    package struct Contents {
        /// Anyone can pad the signatures, and each costs a key recovery.
        private static let maxSignatures: Int = 64

        package let transaction: SafeTransaction
        let signatures: Bytes

        /// The keys that signed it, and the sender if the execution stood for that one's signature.
        package func signers(sentBy sender: Address?) -> [Address] {
            let hash: Hash = transaction.hash
            return signatures.chunks(of: SafeSignature.size).prefix(Self.maxSignatures).compactMap { chunk in
                if let sender, SafeSignature(approvalBy: sender).bytes == Bytes(chunk) { return sender }
                return SafeSignature(Bytes(chunk), over: hash)?.owner
            }
        }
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
