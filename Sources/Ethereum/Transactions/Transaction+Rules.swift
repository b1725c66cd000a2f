import Codecs

// Decoding says whether a transaction is well formed. These rules say whether it can be mined.
extension Transaction {
    /// Returns the gas that the transaction costs before any code runs. With no sender known, it may be a payment to
    /// oneself.
    public func intrinsicGas(under fork: Fork, from sender: Address? = nil) -> UInt64 {
        let zeros: Int = call.data.count { $0 == 0 }
        let dataGas = UInt64(4 * zeros + 16 * (call.data.count - zeros))
        let accessGas = UInt64(accessList.reduce(0) { $0 + 2400 + 1900 * $1.storageKeys.count })
        let authorizationGas: UInt64 = fork.authorization * UInt64(authorizations.count)
        let sum: UInt64 = fork.base + recipientGas(under: fork, from: sender) + dataGas + accessGas + authorizationGas
        return max(sum, fork.base + fork.calldataFloor * UInt64(call.data.count))
    }

    /// Returns the reason, if any, why no block of this fork can hold the transaction, whatever the state of the chain.
    public func brokenRule(under fork: Fork, from sender: Address? = nil) -> String? {
        let needed: UInt64 = intrinsicGas(under: fork, from: sender)
        if nonce == .max { return "its nonce is the one that no account can reach" }
        if fees.tip > fees.cap { return "its tip is above its fee cap" }
        if fees.cap.product(with: gas) == nil { return "its fee does not fit in 256 bits" }
        if gas < needed { return "its gas limit \(gas) is under the \(needed) that it needs to start" }
        if call.to == nil, call.data.count > fork.maxInitcodeBytes {
            return "its creation code is over \(fork.maxInitcodeBytes) bytes"
        }
        if kind == .delegating, authorizations.isEmpty { return "it is of type 4 and has no authorization" }
        if kind == .delegating, call.to == nil { return "it is of type 4 and has no recipient" }
        return nil
    }

    /// Returns the reason, if any, why no fork would mine the transaction. A signer cannot know which fork a network
    /// has by now.
    public func ruleBrokenUnderEveryFork(from sender: Address?) -> String? {
        guard brokenRule(under: .beforeAmsterdam, from: sender) != nil else { return nil }
        return brokenRule(under: .amsterdam, from: sender)
    }

    private func recipientGas(under fork: Fork, from sender: Address?) -> UInt64 {
        guard let recipient = call.to else { return fork.creation + 2 * UInt64((call.data.count + 31) / 32) }
        guard let sender, sender != recipient else { return 0 }
        return fork.otherRecipient + (call.value == 0 ? 0 : fork.valueTransfer)
    }
}
