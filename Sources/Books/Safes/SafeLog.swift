import Codecs
import Ethereum
import Node
import Payments

/// What a Safe says in one of its logs. Anyone can log the same, so it counts only from a watched Safe.
package enum SafeLog {
    /// An L2 singleton is about to run a transaction.
    case transactionBegan
    /// `refund` is what the Safe paid for gas.
    case transactionEnded(safeTxHash: Hash, succeeded: Bool, refund: UInt256)
    /// An L2 singleton is about to make a module's call.
    case moduleBegan(SafeCall)
    case moduleEnded(module: Address, succeeded: Bool)
    case received(from: Address, amount: UInt256)

    private static let moduleSuccess = ABIFunction(constant: "ExecutionFromModuleSuccess(address module)")
    private static let moduleFailure = ABIFunction(constant: "ExecutionFromModuleFailure(address module)")
    private static let moduleTransaction = ABIFunction(
        constant: "SafeModuleTransaction(address module, address to, uint256 value, bytes data, uint8 operation)")
    private static let receivedEvent = ABIFunction(constant: "SafeReceived(address sender, uint256 value)")

    /// Every version logs one of these whenever it acts, or is paid coin by a plain call.
    static func filters(for safes: [Address]) -> [LogFilter] {
        guard let first = safes.first else { return [] }
        let events: [ABIFunction] = [SafeExecution.success, SafeExecution.failure, moduleSuccess, receivedEvent]
        return LogFilter.all(events, of: first).limited(to: safes)
    }

    package init?(_ log: Log) {
        guard let topic = log.topics.first else { return nil }
        let party: Address? = log.topics.dropFirst().first.map(Address.init(lastBytesOf:))
        let lastWord: UInt256 = UInt256(bigEndian: log.data.suffix(32)) ?? 0
        if let hash = SafeExecution.safeTxHash(in: log) {
            self = .transactionEnded(
                safeTxHash: hash, succeeded: topic == SafeExecution.success.topic, refund: lastWord)
        } else if topic == SafeExecution.contents.topic {
            self = .transactionBegan
        } else if topic == Self.moduleTransaction.topic, let call = Self.moduleCall(in: log.data) {
            self = .moduleBegan(call)
        } else if topic == Self.moduleSuccess.topic || topic == Self.moduleFailure.topic {
            self = .moduleEnded(module: party ?? .zero, succeeded: topic == Self.moduleSuccess.topic)
        } else if topic == Self.receivedEvent.topic, let party {
            self = .received(from: party, amount: lastWord)
        } else {
            return nil
        }
    }

    /// Whether the Safe has acted, for its owners or for a module.
    package var isAction: Bool {
        if case .received = self { false } else { true }
    }

    private static func moduleCall(in data: Bytes) -> SafeCall? {
        guard let values = ABIDecoding(data[...], as: moduleTransaction.parameters.map(\.type))?.values,
            let target = values[1].address, let value = values[2].uint, let data = values[3].bytes,
            let operation = values[4].uint
        else { return nil }
        return SafeCall(target: target, value: value, data: data, operation: operation)
    }
}
