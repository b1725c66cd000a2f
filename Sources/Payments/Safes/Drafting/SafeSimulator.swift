import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Runs a Safe's calls on the node before anyone has signed, and says how many of them one transaction can hold.
struct SafeSimulator: SessionClient {
    private static let simulateAndRevert = ABIFunction(constant: "simulateAndRevert(address target, bytes data)")
    private static let simulate = ABIFunction(
        constant: "simulate(address to, uint256 value, bytes data, uint8 operation)")
    /// Nodes pool no transaction over 128 KiB, and the signatures need some of that.
    private static let maxCalldataBytes: Int = 120_000

    let session: ChainSession
    private let safe: Address
    private let multiSend: SafeContract?
    private let accessor: SafeContract?
    private let gasCeiling: UInt64
    private let allowsFailure: Bool

    init(_ session: ChainSession, of safe: Address, in state: SafeState, options: DraftOptions) throws {
        self.session = session
        self.safe = safe
        multiSend = try SafeReader(session).helper(.multiSendCallOnly, for: state)
        accessor = try SafeReader(session).helper(.simulator, for: state)
        gasCeiling = min(Fork.gasCap, try session.node.ask(.latestHeader).gasLimit?.asUInt64 ?? .max)
        allowsFailure = options.allowed.contains(.simulationFailed)
    }

    /// The one call by which the Safe does all of the orders or none. With no order, it is a rejection.
    func call(for orders: [Order]) throws -> SafeCall {
        let calls: [SafeCall] = orders.compactMap { SafeCall($0.call) }
        guard calls.count == orders.count, orders.allSatisfy(\.authorizations.isEmpty) else {
            throw Failure(
                .unsupported, "a Safe cannot create a contract or carry an authorization",
                next: "Send this from a wallet with a key")
        }
        guard calls.count > 1 else { return calls.first ?? SafeCall(target: safe) }
        guard let multiSend else {
            throw Failure(
                .unsupported,
                "\(network.name) does not have Safe's MultiSendCallOnly, so a Safe there cannot make a batch",
                next: "Have that contract deployed there, or make each payment with \(watcher: "send")")
        }
        return MultiSend.batch(calls, through: multiSend.address)
    }

    /// How many of the orders, from the first on, one transaction can hold. One that fails is named and refused,
    /// unless the person has allowed that.
    func fittingCount(of orders: [Order]) throws -> Int {
        let alone: [Execution<UInt64>] = try GasEstimator(session).trials(of: orders, from: safe)
        let mayDependOnOthers: Bool = orders.count > 1 && orders.contains { $0.transfer == nil }
        // In a batch a token that returns false fails nothing, so only the single runs show it.
        let failures: [String] = zip(orders, alone).compactMap { order, outcome in
            mayDependOnOthers && outcome.reason != GasEstimator.falseToken ? nil : order.problem(with: outcome)
        }
        try judge(failures)

        func run(_ count: Int) throws -> Execution<UInt64> {
            try gas(of: Array(orders.prefix(count)), alone: Array(alone.prefix(count)), trustingBatch: failures.isEmpty)
        }

        // The orders up to `low` fit, and those up to `high` do not.
        var (low, high, beyond): (Int, Int, Execution<UInt64>) = (0, orders.count, try run(orders.count))
        guard try !fits(orders, needing: beyond) else { return orders.count }
        var lowGas: UInt64 = 0
        while high - low > 1 {
            let middle: Int = (low + high) / 2
            let outcome: Execution<UInt64> = try run(middle)
            if try fits(Array(orders.prefix(middle)), needing: outcome) {
                (low, lowGas) = (middle, outcome.output ?? 0)
            } else {
                (high, beyond) = (middle, outcome)
            }
        }
        // A node with a low cap on a call's gas fails a long batch whose rows are all sound.
        let hitNodesCap: Bool = alone[low].output != nil && lowGas > gasCeiling / 4
        guard let problem = orders[low].problem(with: beyond), !hitNodesCap else { return low }
        try judge([problem])
        return orders.count
    }

    private func judge(_ problems: [String]) throws {
        guard !problems.isEmpty else { return }
        let failure = Failure(
            labelled: .simulationFailed, problems.joined(separator: "; "),
            next: "Remove the cause. If it will be gone by the time this is executed, add \(allow: .simulationFailed)")
        guard allowsFailure else { throw failure }
        observer.warn(failure.cause + ".")
    }

    /// The execution also pays for its calldata and for logging it, checks signatures, and keeps back a 64th of its gas
    /// at each of three calls.
    private func fits(_ orders: [Order], needing outcome: Execution<UInt64>) throws -> Bool {
        let size: Int = try call(for: orders).data.count
        guard let gas = outcome.output, size <= Self.maxCalldataBytes else { return false }
        return gas + gas / 16 + UInt64(size) * 24 + 200_000 <= gasCeiling
    }

    /// Where the chain or the node cannot run the batch, the rows' own estimates are added up. That overstates it.
    private func gas(of orders: [Order], alone: [Execution<UInt64>], trustingBatch: Bool) throws -> Execution<UInt64> {
        if trustingBatch, orders.count > 1, let outcome = try simulated(call(for: orders)) { return outcome }
        if trustingBatch, let failed = alone.first(where: { $0.output == nil }) { return failed }
        return .succeeded(alone.reduce(0) { min($0 + ($1.output ?? 100_000), .largestCount) })
    }

    /// The Safe runs the call and always reverts, with a success word, a length and the accessor's results.
    private func simulated(_ call: SafeCall) throws -> Execution<UInt64>? {
        guard let accessor else { return nil }
        let inner: Bytes = Self.simulate.calldata([
            .address(call.target), .uint(call.value), .bytes(call.data), .uint(call.operation),
        ])
        let outer = Call(to: safe, data: Self.simulateAndRevert.calldata([.address(accessor.address), .bytes(inner)]))
        guard let reply = try node.ask(.revertData(of: outer)), reply.count >= 64 else { return nil }
        guard let results = ABIDecoding(reply[64...], as: [.uint256, .bool, .bytes])?.values,
            let gas = results[0].uint?.asSafeCount
        else { return .failed(reason: "too little gas") }
        guard results[1].bool == true else {
            return .failed(
                reason: results[2].bytes.flatMap(RevertReason.describe) ?? "a revert, after the rows before it")
        }
        return .succeeded(gas)
    }
}
