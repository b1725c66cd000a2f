import Codecs
import Ethereum

extension SafeCreation {
    private static let setupToL2 = ABIFunction(constant: "setupToL2(address singleton)")

    /// Lists each way in which others than the owners could get at the new Safe's funds. With none, the Safe starts as
    /// the owners' alone.
    package var doubts: [Finding] {
        var doubts: [Finding] = []
        if SafeContract(at: singleton)?.isSingleton != true {
            let message: String = "The Safe would run the code at \(singleton), which is not Safe's own."
            doubts.append(Finding(.delegatecall, message))
        }
        guard let setup else {
            return doubts + [Finding(.safeConfig, "The Safe's set-up cannot be read, so anyone may come to own it.")]
        }
        if setup.delegate != .zero, !Self.onlySwitchesToL2(setup) {
            let message: String =
                "The code at \(setup.delegate) runs as the Safe while it is set up, and can add owners or modules."
            doubts.append(Finding(.delegatecall, message))
        }
        if setup.fallbackHandler != .zero, SafeContract(at: setup.fallbackHandler)?.role != .fallbackHandler {
            let message: String =
                "The fallback handler \(setup.fallbackHandler) is not Safe's own, and can sign messages for the Safe."
            doubts.append(Finding(.safeConfig, message))
        }
        if setup.payment > 0 {
            doubts.append(Finding(.safeConfig, "The Safe pays for its creation out of what was sent to its address."))
        }
        return doubts
    }

    /// Safe's app has SafeToL2Setup switch a new Safe to the singleton that logs, on every chain but Ethereum.
    static func onlySwitchesToL2(_ setup: Setup) -> Bool {
        guard SafeContract(at: setup.delegate)?.role == .l2Setup,
            let singleton = setupToL2.decode(calldata: setup.data)?.values[0].address
        else { return false }
        return SafeContract(at: singleton)?.role == .singletonL2
    }
}

extension SafeCreation.Setup {
    /// A Safe's list of owners starts and ends with this address.
    private static let sentinel = Address(constant: "0x0000000000000000000000000000000000000001")

    /// Whether Safe's code accepts these owners and this threshold. If not, the Safe can never be created, and what is
    /// sent to its address is lost.
    package var isPossible: Bool {
        let distinctOwners = Set(owners).subtracting([.zero, Self.sentinel])
        return distinctOwners.count == owners.count && threshold > 0 && threshold <= UInt256(UInt64(owners.count))
    }
}
