import Ethereum

// A permit's signature alone lets its spender take tokens. No transaction of the owner's follows.
extension Inspection {
    /// ERC-2612 has an owner, a value and a deadline. DAI has a holder, all or nothing, and an expiry.
    func inspectPermit(_ arguments: Arguments, of token: Address) {
        let isAllowed: Bool? = arguments.datum["allowed"].bool
        let owner: Address = arguments.address(isAllowed == nil ? "owner" : "holder")
        let amount: UInt256 = isAllowed.map { $0 ? .max : 0 } ?? arguments.uint("value")
        let deadline: UInt256 = arguments.uint(isAllowed == nil ? "deadline" : "expiry")
        show("Owner", address: owner)
        allow(arguments.address("spender"), toTake: amount, of: token, source: source(owner))
        show("Permit usable until", isAllowed != nil && deadline == 0 ? "no end (0)" : describe(time: deadline))
        if let nonce = arguments.datum["nonce"].uint { show("Permit nonce", "\(nonce)") }
    }

    /// Some tokens have a permit of their own making, which differs from the standard in a name or a field.
    func checkForPermit(in message: DecodedValue, of token: Address) {
        let hasNoLimit: Bool =
            ["value", "amount"].contains { isUnlimited(message[$0].uint ?? 0, of: token) }
            || ["allowed", "approved"].contains { message[$0].bool == true }
        guard hasNoLimit, let spender = message["spender"].address ?? message["operator"].address else { return }
        raise(.unlimitedApproval, "This reads like a permit with which \(describe(spender)) could take any amount.")
    }

    func inspectPermit2Allowance(_ arguments: Arguments, in contract: Address) {
        let spender: Address = arguments.address("spender")
        for details in grants(arguments.records("details"), to: spender) {
            allow(spender, toTake: details.uint("amount"), of: details.address("token"), source: "")
            show("Allowance ends", describeExpiration(details.uint("expiration")))
            show("Permit nonce", "\(details.uint("nonce"))")
        }
        show("Permit usable until", describe(time: arguments.uint("sigDeadline")))
        inspect(permit2: contract, otherwise: .unknownTypedData)
    }

    func inspectPermit2Transfer(_ arguments: Arguments, in contract: Address) {
        let spender: Address = arguments.address("spender")
        for permitted in grants(arguments.records("permitted"), to: spender) {
            allow(
                spender, toTake: permitted.uint("amount"), of: permitted.address("token"), source: "", isStanding: false
            )
        }
        say("They can do so once, and they choose who receives it.")
        show("Permit usable until", describe(time: arguments.uint("deadline")))
        show("Permit nonce", "\(arguments.uint("nonce"))")
        for witness in arguments.datum.members.dropFirst(4) {
            show("message.\(witness.name)", all: witness.value)
            checkLikeness(ofAllIn: witness.value)
            // The allowance still bounds what can leave, so it stays countable.
            raise(.unknownTypedData, "What \(spender) must do in return cannot be read here.")
        }
        inspect(permit2: contract, otherwise: .unknownTypedData)
    }

    func inspect(permit2 contract: Address, otherwise code: Finding.Code) {
        guard contract != Permit2.address else { return show("Through", "\(contract) (Permit2)") }
        show("Through", address: contract)
        raiseUncountable(code, "This is shaped for Permit2, but goes to \(contract), which may read it otherwise.")
    }

    /// Permit2 takes 0 for the block in which the allowance is given.
    func describeExpiration(_ time: UInt256) -> String {
        time == 0 ? "with the block that grants it (0)" : describe(time: time)
    }

    /// An empty list would otherwise leave its spender unseen.
    private func grants(_ records: [Arguments], to spender: Address) -> [Arguments] {
        if records.isEmpty {
            say("Let \(describe(spender)) take nothing.")
            show("Spender", address: spender)
        }
        return records
    }
}
