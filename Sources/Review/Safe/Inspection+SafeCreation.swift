import Codecs
import Ethereum
import Failures

extension Inspection {
    func createSafe(_ call: DecodedCall) {
        let creation = SafeCreation(
            factory: call.target, singleton: call.arguments.address("singleton"),
            initializer: call.arguments.bytes("initializer"), saltNonce: call.arguments.uint("saltNonce"),
            isChainSpecific: call.function.name.hasPrefix("createChainSpecific"))
        if let setup = creation.setup {
            inspect(setup, at: chainID.flatMap(creation.address(on:)))
        } else {
            say("Create a Safe whose set-up cannot be read here.")
            show("Set-up", describe(creation.initializer))
        }
        show("Factory", describe(safeContract: creation.factory))
        show("Singleton", describe(safeContract: creation.singleton))
        show("Salt", "\(creation.saltNonce)" + (creation.isChainSpecific ? ", for this network only" : ""))
        if SafeContract(at: creation.factory)?.role != .proxyFactory {
            raiseUncountable(.unknownCall, "\(creation.factory) is not one of Safe's factories, so it may do anything.")
        }
        for doubt in creation.doubts { raiseUncountable(doubt.code, doubt.message) }
    }

    private func inspect(_ setup: SafeCreation.Setup, at address: Address?) {
        guard spend(steps: setup.owners.count) else { return }
        let strangers: Int = setup.owners.count { $0 != request.from && directory.name(of: $0) == nil }
        let place: String = address.map { " at \($0)" } ?? ""
        say(
            "Create a Safe\(place), for which \(setup.threshold) of \(pluralized(setup.owners.count, "owner")) must sign."
        )
        if strangers > 0 { say("\(strangers) of the owners \(strangers == 1 ? "is" : "are") not known here.") }
        if !setup.isPossible { say("No Safe can have these owners and this threshold, so this will fail.") }
        if let address { show("New Safe", directory.describe(safe: address, on: chainID)) }
        for owner in setup.owners {
            show("Owner", address: owner)
            checkLikeness(of: owner)
        }
        show("Threshold", "\(setup.threshold)")
        let handler: Address = setup.fallbackHandler
        show("Fallback handler", handler == .zero ? "none" : describe(safeContract: handler))
        if setup.delegate != .zero {
            show("Set-up runs", describe(safeContract: setup.delegate))
            show("Set-up data", describe(setup.data))
        }
        if setup.payment > 0 { show("Set-up pays", "\(setup.payment) units of the coin or of a token") }
    }

    private func describe(safeContract address: Address) -> String {
        guard let known = SafeContract(at: address) else { return describe(address) }
        return "\(address) (\(known.role.rawValue) \(known.version.rawValue))"
    }
}
