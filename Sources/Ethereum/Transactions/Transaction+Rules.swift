import Codecs

// "Well-formed" and "can be mined" are separate questions: decoding answers the first, and this the second.
extension Transaction {
    /// The gas that the transaction costs before any code runs. Newer forks may ask for more.
    package var intrinsicGas: UInt64 {
        let zeros: Int = call.data.count { $0 == 0 }
        let dataGas: Int = 4 * zeros + 16 * (call.data.count - zeros)
        let creationGas: Int = call.to == nil ? 32_000 + 2 * ((call.data.count + 31) / 32) : 0
        let accessGas: Int = accessList.reduce(0) { $0 + 2400 + 1900 * $1.storageKeys.count }
        return UInt64(21_000 + dataGas + creationGas + accessGas + 25_000 * authorizations.count)
    }

    /// Why no block can ever hold this transaction, whatever the state of the chain.
    package var brokenRule: String? {
        if nonce == .max { return "its nonce is the one that no account can reach" }
        if fees.tip > fees.cap { return "its tip is above its fee cap" }
        if fees.cap.product(with: gas) == nil { return "its fee does not fit in 256 bits" }
        if gas < intrinsicGas { return "its gas limit \(gas) is under the \(intrinsicGas) that it needs to start" }
        if call.to == nil, call.data.count > 49_152 { return "its creation code is over 49,152 bytes" }
        if kind == .delegating, authorizations.isEmpty { return "it is of type 4 and has no authorization" }
        if kind == .delegating, call.to == nil { return "it is of type 4 and has no recipient" }
        return nil
    }
}
