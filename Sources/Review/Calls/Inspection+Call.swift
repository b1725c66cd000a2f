import Codecs
import Ethereum
import Failures

extension Inspection {
    /// `caller` is the account that makes the call: the signer, or a contract that acts for it.
    func inspect(_ call: Call, by caller: Address?) {
        guard let target = call.to else { return inspectCreation(call) }
        guard !call.data.isEmpty else { return inspectPayment(of: call.value, to: target, by: caller) }
        if let decoding = ERC20.transfer.decode(calldata: call.data), let recipient = decoding.values[0].address,
            let amount = decoding.values[1].uint, decoding.leftover.isEmpty
        {
            pay(amount, of: target, to: recipient, source: source(caller))
        } else if let decoding = ERC20.approve.decode(calldata: call.data), let spender = decoding.values[0].address,
            let amount = decoding.values[1].uint, decoding.leftover.isEmpty
        {
            allow(spender, toTake: amount, of: target, source: source(caller))
        } else {
            say("Call the contract \(describe(target)) in a way that cannot be read here.")
            show("Contract", address: target)
            show("Data", describe(call.data))
            raiseUncountable(.unknownCall, "The call to \(target) cannot be read here, so it may do anything.")
        }
        if call.value > 0 { pay(call.value, of: nil, to: target, source: source(caller)) }
    }

    private func inspectPayment(of value: UInt256, to recipient: Address, by caller: Address?) {
        guard value == 0, recipient == caller else { return pay(value, of: nil, to: recipient, source: source(caller)) }
        say("Send nothing. This only uses up its nonce, which cancels anything else signed with that nonce.")
        show("To", address: recipient)
        show("Amount", describe(0, of: nil))
    }

    private func inspectCreation(_ call: Call) {
        say(call.value == 0 ? "Create a contract." : "Create a contract, and give it \(describe(call.value, of: nil)).")
        show("Amount", describe(call.value, of: nil))
        show("Creation code", describe(call.data))
        if call.value > 0 { count(Outflow(kind: .payment, asset: asset(nil), amount: call.value, party: nil)) }
        raiseUncountable(.unknownCall, "This creates a contract, whose code cannot be read here.")
    }
}
