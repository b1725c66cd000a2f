import Ethereum

extension KnownFunction {
    static let tokens: [KnownFunction] = [
        KnownFunction(ERC20.transfer, Inspection.transfer),
        KnownFunction(
            ABIFunction(constant: "transferFrom(address from, address to, uint256 amount)"), Inspection.transferFrom),
        KnownFunction(ERC20.approve, hides: .unlimitedApproval, Inspection.approve),
        approval("increaseAllowance(address spender, uint256 amount)", Inspection.increaseAllowance),
        approval("increaseApproval(address spender, uint256 amount)", Inspection.increaseAllowance),
        KnownFunction(
            ABIFunction(constant: "decreaseAllowance(address spender, uint256 amount)"), Inspection.decreaseAllowance),
        KnownFunction(Permit2.approve, hides: .unlimitedApproval, Inspection.approveInPermit2),
        approval(
            "permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s)",
            Inspection.submitPermit),
        approval(
            "permit(address holder, address spender, uint256 nonce, uint256 expiry, bool allowed, uint8 v, bytes32 r, bytes32 s)",
            Inspection.submitPermit),
        KnownFunction(ABIFunction(constant: "deposit()"), where: { $0.isWrappedCoin($1) }, Inspection.wrap),
        KnownFunction(
            ABIFunction(constant: "withdraw(uint256 amount)"), where: { $0.isWrappedCoin($1) }, Inspection.unwrap),
    ]

    private static func approval(
        _ declaration: StaticString, _ inspect: @escaping @Sendable (Inspection) -> (DecodedCall) -> Void
    ) -> KnownFunction {
        KnownFunction(ABIFunction(constant: declaration), hides: .unlimitedApproval, inspect)
    }
}

extension Inspection {
    fileprivate func transfer(_ call: DecodedCall) {
        pay(
            call.arguments.uint("amount"), of: .token(call.target), to: call.arguments.address("to"),
            source: source(call.caller))
    }

    fileprivate func transferFrom(_ call: DecodedCall) {
        let owner: Address = call.arguments.address("from")
        show("Taken from", address: owner)
        pay(
            call.arguments.uint("amount"), of: .token(call.target), to: call.arguments.address("to"),
            source: source(owner))
        mentionNFT(call)
    }

    fileprivate func approve(_ call: DecodedCall) {
        let spender: Address = call.arguments.address("spender")
        let amount: UInt256 = call.arguments.uint("amount")
        allow(spender, toTake: amount, of: call.target, source: source(call.caller))
        guard mentionNFT(call), amount == 0, spender != .zero else { return }
        count(Outflow(kind: .allowance, asset: asset(call.target), amount: 0, party: spender))
        // On an unknown contract this is nearly always a revocation, which must stay easy.
        if decimals(of: .token(call.target)) == 0 { check(spender: spender, of: call.target) }
    }

    /// ERC-721 has `approve` and `transferFrom` too, with an NFT's number in place of the amount.
    @discardableResult
    private func mentionNFT(_ call: DecodedCall) -> Bool {
        if let known = directory.denomination(of: asset(call.target)), known.decimals != 0 { return false }
        let verb: String = call.function == ERC20.approve ? "lets them take" : "sends"
        say("If that contract is an NFT collection, this \(verb) its NFT number \(call.arguments.uint("amount")).")
        return true
    }

    fileprivate func increaseAllowance(_ call: DecodedCall) {
        let amount: UInt256 = call.arguments.uint("amount")
        guard amount > 0 else { return change(call, by: "Raise") }
        allow(call.arguments.address("spender"), toTake: amount, of: call.target, source: source(call.caller))
        say("That comes on top of what they may take already.")
        show("Function", call.function.name)
    }

    fileprivate func decreaseAllowance(_ call: DecodedCall) { change(call, by: "Lower") }

    private func change(_ call: DecodedCall, by verb: String) {
        let spender: Address = call.arguments.address("spender")
        let amount: UInt256 = call.arguments.uint("amount")
        say("\(verb) what \(describe(spender)) may take\(source(call.caller)) by \(describe(amount, of: call.target)).")
        show("Spender", address: spender)
        show("\(verb) by", describe(amount, of: call.target))
        show("Function", call.function.name)
        inspect(token: call.target)
    }

    fileprivate func approveInPermit2(_ call: DecodedCall) {
        let arguments: Arguments = call.arguments
        allow(
            arguments.address("spender"), toTake: arguments.uint("amount"), of: arguments.address("token"),
            source: source(call.caller))
        let expiration: UInt256 = arguments.uint("expiration")
        show("Allowance ends", describeExpiration(expiration))
        inspect(permit2: call.target, otherwise: .unknownCall)
    }

    fileprivate func submitPermit(_ call: DecodedCall) {
        inspectPermit(call.arguments, of: call.target)
        for part in ["v", "r", "s"] { show("Permit signature \(part)", all: call.arguments.datum[part]) }
    }

    fileprivate func wrap(_ call: DecodedCall) {
        let amount: UInt256 = call.unexplainedValue
        call.unexplainedValue = 0
        say("Wrap \(describe(amount, of: .coin))\(source(call.caller)) into \(describe(amount, of: call.target)).")
        show("Amount to wrap", describe(amount, of: .coin))
        inspect(token: call.target)
        count(Outflow(kind: .payment, asset: asset(.coin), amount: amount, party: call.target))
        checkRelay(call.caller, holding: "wraps")
    }

    fileprivate func unwrap(_ call: DecodedCall) {
        let amount: UInt256 = call.arguments.uint("amount")
        say("Unwrap \(describe(amount, of: call.target))\(source(call.caller)) into \(describe(amount, of: .coin)).")
        show("Amount to unwrap", describe(amount, of: call.target))
        inspect(token: call.target)
    }
}
