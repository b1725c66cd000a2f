import Codecs
import Ethereum
import Failures

extension KnownFunction {
    static let safe: [KnownFunction] =
        [
            KnownFunction(SafeTransaction.execFunction, hides: .delegatecall, Inspection.execute),
            KnownFunction(
                ABIFunction(
                    constant: "execTransactionFromModule(address to, uint256 value, bytes data, uint8 operation)"),
                hides: .delegatecall, Inspection.execute),
            KnownFunction(MultiSend.function, hides: .delegatecall, Inspection.multiSend),
            KnownFunction(
                ABIFunction(constant: "approveHash(bytes32 hash)"), hides: .blindHash, Inspection.approveHash),
            setting(SafeCreation.Setup.function, "Set the owners and rules of"),
            setting("addOwnerWithThreshold(address owner, uint256 threshold)", "Add an owner to"),
            setting("removeOwner(address previousOwner, address owner, uint256 threshold)", "Remove an owner from"),
            setting("swapOwner(address previousOwner, address oldOwner, address newOwner)", "Replace an owner of"),
            setting("changeThreshold(uint256 threshold)", "Change how many owners must sign for"),
            setting("enableModule(address module)", "Let a module act, with no signature, for"),
            setting("disableModule(address previousModule, address module)", "Remove a module from"),
            setting("setGuard(address guard)", "Replace the guard, which can block any transaction, of"),
            setting("setModuleGuard(address guard)", "Replace the guard over the modules of"),
            setting("setFallbackHandler(address handler)", "Replace the code that vouches for messages of"),
            setting("changeMasterCopy(address code)", "Replace all the code of"),
        ] + SafeCreation.functions.map { KnownFunction($0, hides: .delegatecall, Inspection.createSafe) }

    private static func setting(_ declaration: StaticString, _ change: String) -> KnownFunction {
        setting(ABIFunction(constant: declaration), change)
    }

    private static func setting(_ function: ABIFunction, _ change: String) -> KnownFunction {
        KnownFunction(function, hides: .safeConfig) { inspection in
            { inspection.configure($0, change: change) }
        }
    }
}

extension Inspection {
    fileprivate func execute(_ call: DecodedCall) {
        say("Carry out a transaction of the Safe \(directory.describe(safe: call.target, on: chainID)).")
        inspectSafeTransaction(call.arguments, of: call.target)
        if let signatures = call.arguments.datum["signatures"].bytes {
            show("Owners' signatures", describe(signatures))
        }
    }

    /// When MultiSend is reached by a plain call, not a delegatecall, it makes the calls in its own name.
    fileprivate func multiSend(_ call: DecodedCall) {
        let packed: Bytes = call.arguments.bytes("calls")
        guard let calls = MultiSend.calls(in: packed) else {
            say("Give \(describe(call.target)) a batch that cannot be read here.")
            show("Contract", address: call.target)
            show("Batch", describe(packed))
            return raiseUncountable(.unknownCall, "The batch for \(call.target) is cut short, so it may do anything.")
        }
        introduce(call, count: calls.count)
        // A delegatecall sends no coin, whatever its value says.
        let values: [UInt256] = calls.filter { $0.operation == 0 }.map(\.value)
        trust(relay: call, if: SafeContract(at: call.target)?.role == .multiSendCallOnly, toSend: values)
        inspect(batch: calls, of: call.target)
    }

    fileprivate func approveHash(_ call: DecodedCall) {
        say("Approve a transaction of the Safe \(describe(call.target)), of which only a hash is given.")
        show("Safe", address: call.target)
        show("Approved hash", describe(call.arguments.bytes("hash")))
        raiseUncountable(
            .blindHash,
            "The hash may stand for any transaction of the Safe \(call.target). Compare it with that one's review.")
    }

    fileprivate func configure(_ call: DecodedCall, change: String) {
        let sentence: String = "\(change) the Safe \(describe(call.target))."
        say(sentence)
        show("Safe to change", address: call.target)
        show("Function", call.function.name)
        for member in call.arguments.datum.members { show(member.name, all: member.value) }
        checkLikeness(ofAllIn: call.arguments.datum)
        raiseUncountable(.safeConfig, "\(sentence) This changes who controls its funds.")
        if let code = call.arguments.datum["delegatecallTo"].address, code != .zero {
            raise(.delegatecall, "The code at \(code) runs as the Safe while it is set up, and can change anything.")
        }
    }
}
