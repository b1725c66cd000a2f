import Codecs
import Ethereum
import Failures

extension Inspection {
    /// No transaction on Ethereum has the gas for this much calldata. Longer data counts as unreadable.
    private static let maxDecodedLength: Int = 4 << 20
    private static let maxSearchedLength: Int = 32 * 64

    /// `caller` is the account that makes the call: the signer, or a contract that acts for it.
    func inspect(_ call: Call, by caller: Address?) {
        guard let target = call.to else { return inspectCreation(call) }
        guard !call.data.isEmpty else { return inspectPayment(of: call.value, to: target, by: caller) }
        let known: KnownFunction? = KnownFunction.bySelector[Bytes(call.data.prefix(4))]
        var value: UInt256 = call.value
        if let known, known.applies(self, target), let decoding = decode(call.data, as: known.function) {
            let arguments = DecodedValue(decoding.values, as: known.function.parameters)
            let decoded = DecodedCall(
                known.function, caller: caller, target: target, value: value, arguments: arguments)
            known.inspect(self)(decoded)
            value = decoded.unexplainedValue
            show(leftover: decoding.leftover)
            if let (_, reading) = descriptorOutput(of: call, by: caller) { show(reading) }
        } else {
            if !inspectByDescriptor(call, to: target, by: caller) { inspectUnknown(call.data, to: target) }
            if let known, let code = known.hides {
                raise(
                    code,
                    "The call to \(target) is a \(known.function.name) with crooked arguments. It may do the worst that one can."
                )
            }
        }
        if value > 0 { pay(value, of: .coin, to: target, source: source(caller)) }
    }

    /// Inspects calls that a contract makes, or passes on, in turn.
    func inspect(inner calls: [Call], by caller: Address?, before each: (Int) -> Void = { _ in }) {
        for (index, call) in calls.enumerated() {
            inside(call: index + 1, of: call.data.count) {
                each(index)
                inspect(call, by: caller)
            }
        }
    }

    func decode(_ data: Bytes, as function: ABIFunction) -> ABIDecoding? {
        data.count <= Self.maxDecodedLength ? function.decode(calldata: data) : nil
    }

    func show(leftover: Bytes) {
        if !leftover.isEmpty { show("Extra bytes", describe(leftover)) }
    }

    private func inspectUnknown(_ data: Bytes, to target: Address) {
        say("Call the contract \(describe(target)) in a way that cannot be read here.")
        show("Contract", address: target)
        show("Data", describe(data))
        checkLikeness(of: target)
        checkLikeness(ofWordsIn: data.dropFirst(4).prefix(Self.maxSearchedLength))
        raiseUncountable(.unknownCall, "The call to \(target) cannot be read here, so it may do anything.")
    }

    private func inspectPayment(of value: UInt256, to recipient: Address, by caller: Address?) {
        guard value == 0, recipient == caller else {
            return pay(value, of: .coin, to: recipient, source: source(caller))
        }
        say("Send nothing\(source(caller)).")
        if !isInnerCall, request.payload.transaction?.authorizations.isEmpty != false {
            say("This only uses up a nonce, which cancels all else that is signed with it.")
        }
        show("To", address: recipient)
        show("Amount", describe(0, of: .coin))
    }

    private func inspectCreation(_ call: Call) {
        say(
            call.value == 0
                ? "Create a contract." : "Create a contract, and give it \(describe(call.value, of: .coin)).")
        if let from = request.from, let nonce = request.payload.transaction?.nonce {
            show("New contract", "\(Address(createdBy: from, nonce: nonce))")
        }
        show("Amount", describe(call.value, of: .coin))
        show("Creation code", describe(call.data))
        if call.value > 0 { count(Outflow(kind: .payment, asset: asset(.coin), amount: call.value, party: nil)) }
        raiseUncountable(.unknownCall, "This creates a contract, whose code cannot be read here.")
    }
}
