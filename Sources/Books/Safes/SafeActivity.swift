import Codecs
import Ethereum

/// What the watched Safes did in one transaction.
package struct SafeActivity {
    /// These are in the order in which they ended.
    package var transactions: [ExecutedSafeTransaction] = []
    package var moduleCalls: [ModuleCall] = []
    /// The coin that the Safes logged as arriving.
    var income: [InternalPayment] = []

    package var actingSafes: [Address] { transactions.map(\.safe) + moduleCalls.map(\.safe) }
}

/// A Safe transaction that has used its nonce.
package struct ExecutedSafeTransaction {
    package enum Standing {
        case unknown
        /// We discarded it, and nothing shows that a key of ours signed or sent it.
        case withdrawn
        case ours
    }

    package let safe: Address
    package let safeTxHash: Hash
    /// The indices of the logs that it can have caused.
    package let logs: ClosedRange<Int>
    package var standing: Standing = .unknown
    /// This is nil unless the contents and a nonce were found that give the logged hash.
    package var transaction: SafeTransaction?
    /// The calls that it made, one for each row. This is nil if they are not known, as after a delegatecall.
    package var calls: [SafeCall]?
    /// What the Safe paid for gas.
    package var refund: Transfer?
    package var isSignedByUs: Bool = false
    package var wasDiscarded: Bool = false

    func row(_ position: Int?) -> SafeRowID { SafeRowID(safeTxHash: safeTxHash, position: position) }
}

/// A call that a module had a Safe make, with no signature and no nonce.
package struct ModuleCall {
    package let safe: Address
    package let module: Address
    /// Only an L2 singleton logs what the calls were.
    var calls: [SafeCall] = []
}

/// The part of a Safe transaction that caused a movement.
package struct SafeRowID: Hashable, Sendable {
    package let safeTxHash: Hash
    /// A refund of gas belongs to no row.
    let position: Int?
}

extension SafeCall {
    /// The plain calls that a Safe makes for this one. They are nil for a delegatecall that is no batch.
    package func plainCalls(of safe: Address) -> [SafeCall]? {
        guard operation != 0 else { return [self] }
        // From 1.5.0 on, a batch takes the zero address for the Safe itself.
        guard SafeContract(at: target)?.version == .v1_5_0 else { return batch }
        return batch?.map { $0.target == .zero ? SafeCall(target: safe, value: $0.value, data: $0.data) : $0 }
    }
}
