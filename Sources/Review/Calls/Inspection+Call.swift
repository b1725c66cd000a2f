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
        let value: UInt256 = read(call, to: target, by: caller)
        guard value > 0 else { return }
        if directory.deployment(at: target, on: chainID) == nil {
            pay(value, of: .coin, to: target, source: source(caller))
        } else {
            send(value, of: .coin, to: target, source: source(caller))
        }
    }

    /// Tries each way to read a call, the surest first. Returns the coin sent that the reading does not account for.
    private func read(_ call: Call, to target: Address, by caller: Address?) -> UInt256 {
        let known: KnownFunction? = KnownFunction.bySelector[Bytes(call.data.prefix(4))]
        let isDeployment: Bool = directory.deployment(at: target, on: chainID) != nil
        let findingCount: Int = findings.count
        let entry: RowIndex.Entry? =
            known == nil || isDeployment ? RowIndex.entry(forCall: call.data, at: target, on: chainID) : nil
        if let entry, known == nil || entry.owner.isDeployed(at: target, on: chainID),
            let value = inspect(call, to: target, by: caller, as: entry)
        {
            if isDeployment { check(unusedCoin: value, at: target, since: findingCount) }
            return value
        }
        if let known, known.applies(self, target), let decoding = decode(call.data, as: known.function) {
            let arguments = DecodedValue(decoding.values, as: known.function.parameters)
            let decoded = DecodedCall(
                known.function, caller: caller, target: target, value: call.value, arguments: arguments)
            known.inspect(self)(decoded)
            show(leftover: decoding.leftover)
            if let (_, reading) = descriptorOutput(of: call, by: caller) { show(reading) }
            if isDeployment { check(unusedCoin: decoded.unexplainedValue, at: target, since: findingCount) }
            return decoded.unexplainedValue
        }
        let isRead: Bool = inspectByDescriptor(call, to: target, by: caller) || inspectVouched(call, to: target)
        if !isRead { inspectUnknown(call.data, to: target) }
        if let known, let code = known.hides {
            raiseCrooked(code, known.function.name, to: target)
        } else if let row = entry?.row, row.canGrant {
            raiseCrooked(.unlimitedApproval, String(row.declaration.prefix { $0 != "(" }), to: target)
        }
        return call.value
    }

    /// A protocol that is sent coin for no purpose may keep it for the next caller, or pass it to a contract that the
    /// request chooses.
    private func check(unusedCoin value: UInt256, at target: Address, since findingCount: Int) {
        let isWarnedOf: Bool = findings[findingCount...].contains {
            [.unknownCall, .strangerBenefits].contains($0.code)
        }
        guard value > 0, !isWarnedOf else { return }
        let coin: String = "\(describe(value, of: .coin)) that it sends to \(describe(target))"
        raise(.strangerBenefits, "The call has no use for the \(coin), so someone else may get that.")
    }

    func raiseCrooked(_ code: Finding.Code, _ name: String, to target: Address) {
        raise(code, "The call to \(target) is a \(name) with crooked arguments. It may do the worst that one can.")
    }

    /// The person has vouched for the function, but not for the addresses that it is given. Returns false if they have
    /// not.
    private func inspectVouched(_ call: Call, to target: Address) -> Bool {
        for function in directory.contract(at: target, on: chainID)?.functions ?? [] {
            guard let decoding = decode(call.data, as: function), spend(steps: call.data.count / 32) else { continue }
            let arguments = DecodedValue(decoding.values, as: function.parameters)
            say("Call \(function.name) on \(describe(target)).")
            markUncountable()
            inspect(arguments, of: function.name, at: target, leftover: decoding.leftover, roles: DescribedRoles())
            return true
        }
        return false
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
        checkChain(of: target)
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
