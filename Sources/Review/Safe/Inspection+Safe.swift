import Codecs
import Ethereum
import Failures

extension Inspection {
    /// Inspects the fields that a signed `SafeTx` and a call of `execTransaction` share.
    func inspectSafeTransaction(_ arguments: Arguments, of safe: Address) {
        show("Safe", directory.describe(safe: safe, on: chainID))
        checkLikeness(of: safe)
        let call = SafeCall(
            target: arguments.address("to"), value: arguments.uint("value"), data: arguments.bytes("data"),
            operation: arguments.uint("operation"))
        let isRequest: Bool = beginSafeReading(of: call)
        acting(as: safe) {
            passingOn(call.data.count) { isRequest ? inspectRows(of: call, of: safe) : inspect(call, of: safe) }
        }
        if arguments.datum["gasPrice"] != .absent { inspectRefund(arguments) }
        if isRequest { showExecution() }
    }

    private func inspectRows(of call: SafeCall, of safe: Address) {
        if let use = safeReading?.use, use.isRejection {
            let nonce: String = use.evidence == .claim ? "a nonce" : "the nonce \(use.nonce ?? 0)"
            say("Use up \(nonce) of the Safe, and do nothing else. This rejects all else that is signed with it.")
            show("To", address: safe)
            show("Amount", describe(0, of: .coin))
        } else if call.batch == nil {
            readRow(call) { inspect(call, of: safe) }
        } else {
            inspectDelegatecall(call, of: safe, asRows: true)
        }
    }

    func inspect(_ safeCall: SafeCall, of safe: Address) {
        guard safeCall.operation == 0 else { return inspectDelegatecall(safeCall, of: safe) }
        let findingCount: Int = findings.count
        inspect(safeCall.call, by: safe)
        // MultiSend 1.5.0 takes the zero address for the Safe itself.
        guard !safeCall.data.isEmpty, safeCall.target == safe || safeCall.target == .zero,
            !findings[findingCount...].contains(where: { $0.code == .safeConfig })
        else { return }
        raiseUncountable(.safeConfig, "The Safe \(safe) calls itself, which is how its owners and rules are changed.")
    }

    func inspect(batch calls: [SafeCall], of safe: Address, asRows: Bool = false) {
        for (index, call) in calls.enumerated() {
            inside(call: index + 1, of: call.data.count) {
                asRows ? readRow(call) { inspect(call, of: safe) } : inspect(call, of: safe)
            }
        }
    }

    /// The target's code runs as the Safe, so what the data seems to say proves nothing. Only Safe's two batch
    /// contracts are known to do what it says, and each delegatecall inside a batch is judged in its turn.
    func inspectDelegatecall(_ call: SafeCall, of safe: Address, asRows: Bool = false) {
        let decoding: ABIDecoding? = decode(call.data, as: MultiSend.function)
        let batch: [SafeCall]? = decoding?.values[0].bytes.flatMap(MultiSend.calls(in:))
        let role: SafeContract.Role? = SafeContract(at: call.target)?.role
        if let batch, call.operation == 1, let role, role == .multiSendCallOnly || role == .multiSend {
            say("Make \(pluralized(batch.count, "call")) as one batch.")
            show("Batch through", "\(call.target) (Safe's \(role.rawValue))")
        } else {
            say("Hand the Safe \(describe(safe)), with all that it holds, to the code at \(describe(call.target)).")
            show("Operation", "delegatecall (\(call.operation))")
            show("Code at", address: call.target)
            checkLikeness(of: call.target)
            raiseUncountable(
                .delegatecall,
                "The code at \(call.target) runs as the Safe. Whatever the data seems to say, it can take everything "
                    + "and replace the owners.")
        }
        if call.value > 0 { show("Value (not sent)", describe(call.value, of: .coin)) }
        guard let batch, let decoding else { return show("Data", describe(call.data)) }
        inspect(batch: batch, of: safe, asRows: asRows)
        show(leftover: decoding.leftover)
    }

    /// With a gas price, the Safe pays a refund: a second way for funds to leave.
    private func inspectRefund(_ arguments: Arguments) {
        let baseGas: UInt256 = arguments.datum["dataGas"].uint ?? arguments.uint("baseGas")
        let price: UInt256 = arguments.uint("gasPrice")
        let token: Address = arguments.address("gasToken")
        let receiver: Address = arguments.address("refundReceiver")
        show("Safe gas", "\(arguments.uint("safeTxGas")), and \(baseGas) base gas")
        guard price > 0 else {
            show("Refund", "none")
            if token != .zero || receiver != .zero { show("Unused refund", "in \(token) to \(receiver)") }
            return
        }
        let payee: String = receiver == .zero ? "whoever sends the transaction" : describe(receiver)
        let refund: String =
            "\(describe(price, of: token == .zero ? AssetID.coin : .token(token))) for each unit of gas to \(payee)"
        say("Refund \(refund).")
        show("Refund", refund)
        if token != .zero { inspect(token: token) }
        raiseUncountable(.safeConfig, "The Safe also pays a refund of \(refund), which can come to any amount.")
    }
}
