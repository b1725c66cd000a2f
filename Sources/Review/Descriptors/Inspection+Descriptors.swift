import Codecs
import Ethereum
import Failures

// A descriptor's output is added beside the signed values, which all show as well, so it cannot hide one. What it
// describes still does not count as known to the policy.
extension Inspection {
    /// Returns false if no descriptor fits the call.
    func inspectByDescriptor(_ call: Call, to target: Address, by caller: Address?) -> Bool {
        guard let (decoded, output) = descriptorOutput(of: call, by: caller) else { return false }
        inspect(output, at: target)
        inspect(decoded.arguments, of: decoded.name, at: target, leftover: decoded.leftover, roles: output.roles)
        return true
    }

    /// Inspects arguments to which no row gives roles.
    func inspect(_ arguments: DecodedValue, of name: String, at target: Address, leftover: Bytes, roles: DescribedRoles)
    {
        show("Contract", address: target)
        show("Function", name)
        for member in arguments.members { show("argument.\(member.name)", all: member.value) }
        show(leftover: leftover)
        checkLikeness(ofAllIn: arguments)
        judge(arguments, by: roles, at: target, unresolved: .unknownCall)
        checkBurn(ofRecipientsIn: arguments)
    }

    /// Only recipients are checked: other arguments, such as a referrer, are often zero with no harm.
    private func checkBurn(ofRecipientsIn datum: DecodedValue) {
        for member in datum.members where ["to", "recipient"].contains(member.name.trimmingPrefix("_")) {
            if let recipient = member.value.address { checkBurn(recipient: recipient, of: .coin) }
        }
        for inner in datum.elements ?? datum.members.map(\.value) { checkBurn(ofRecipientsIn: inner) }
    }

    /// The sentence may end in a stranger's address, so the owner's name must not follow it.
    func say(_ output: DescriptorOutput, at contract: Address?) {
        say("\(output.sentence ?? output.intentWithValues).")
        guard let contract else { return }
        say("The contract is \(output.namesContract ? "\(contract) (\(output.owner))" : describe(contract)).")
    }

    func inspect(_ output: DescriptorOutput, at contract: Address?) {
        say(output, at: contract)
        markUncountable()
        show(output)
        for token in output.unknownTokens.distinct { raiseUnknown(token: token) }
        for (index, inner) in output.innerCalls.enumerated() {
            let earlier: Int = outflows.count
            inside(call: index + 1, of: inner.call.data.count) { inspect(inner.call, by: inner.caller) }
            judge(outflows[earlier...], of: inner.call)
        }
    }

    /// A leading `>` keeps a descriptor's labels apart from the review's own.
    func show(_ output: DescriptorOutput) {
        show("> Descriptor", "\(output.intent) (\(output.owner))")
        for (label, value) in output.lines { show("> \(label)", value) }
    }

    func descriptorOutput(of call: Call, by caller: Address?) -> (
        decoded: (name: String, arguments: DecodedValue, leftover: Bytes), output: DescriptorOutput
    )? {
        for descriptor in directory.descriptors(at: asset(AssetID(contract: call.to))) {
            guard let (function, display) = descriptor.functions[Bytes(call.data.prefix(4))],
                let decoding = decode(call.data, as: function),
                spend(steps: (call.data.count - decoding.leftover.count) / 32)
            else { continue }
            let arguments = DecodedValue(decoding.values, as: function.parameters)
            let envelope: DecodedValue = envelope(from: caller, to: call.to, value: call.value)
            if let output = DescriptorReader.read(
                arguments, named: function.name, as: display, of: descriptor, envelope: envelope, for: self)
            {
                return ((function.name, arguments, decoding.leftover), output)
            }
        }
        return nil
    }

    func descriptorOutput(of data: TypedData) -> DescriptorOutput? {
        let envelope: DecodedValue = envelope(from: request.from, to: data.verifyingContract, value: 0)
        for descriptor in directory.descriptors(forMessageType: data.encodedType) {
            guard let display = descriptor.messages[data.encodedType], descriptor.binding.covers(data),
                let output = DescriptorReader.read(
                    data.message, named: data.primaryType, as: display, of: descriptor, envelope: envelope, for: self)
            else { continue }
            return output
        }
        return nil
    }

    func envelope(from: Address?, to: Address?, value: UInt256) -> DecodedValue {
        let members: [(name: String, value: ABIValue?)] = [
            ("from", from.map(ABIValue.address)), ("to", to.map(ABIValue.address)), ("value", .uint(value)),
            ("chainId", chainID.map { .uint(UInt256($0.value)) }),
        ]
        return .record(
            members.map { DecodedValue.Member(name: $0.name, value: $0.value.map(DecodedValue.atom) ?? .absent) })
    }
}
