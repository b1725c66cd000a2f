import Ethereum

// Multicall3 and MultiSendCallOnly make any call for anyone. The next caller can take whatever they hold or are allowed
// to spend.
extension Inspection {
    /// A known relay passes the coin on, which must not count twice. An unknown contract may do anything with it.
    func trust(relay call: DecodedCall, if isKnown: Bool, toSend values: [UInt256]) {
        guard isKnown else {
            return raiseUncountable(
                .unknownCall, "The contract \(call.target) is not known here, so it may not make the calls shown.")
        }
        if values.reduce(0, { $0.plusOrMax($1) }) == call.unexplainedValue { call.unexplainedValue = 0 }
    }

    /// `holding` completes "anyone can have what it …".
    func checkRelay(_ address: Address?, holding: @autoclosure () -> String) {
        guard let address, address == Multicall3.address || SafeContract(at: address)?.role == .multiSendCallOnly
        else { return }
        raiseUncountable(.burnAddress, "\(address) makes calls for anyone, so anyone can have what it \(holding()).")
    }
}
