import Codecs

public enum ERC20 {
    public static let transfer = ABIFunction(constant: "transfer(address to, uint256 amount)")
    public static let approve = ABIFunction(constant: "approve(address spender, uint256 amount)")
    public static let balanceOf = ABIFunction(constant: "balanceOf(address owner)")
    public static let symbol = ABIFunction(constant: "symbol()")
    public static let decimals = ABIFunction(constant: "decimals()")
    public static let transferEvent = ABIFunction(constant: "Transfer(address from, address to, uint256 amount)")

    /// The result of `symbol()`: a string, or for early tokens such as MKR one word padded with zeros.
    public static func text(inResult output: Bytes) -> String? {
        let bytes: Bytes? =
            output.count == 32
            ? Bytes(output.prefix { $0 != 0 }) : ABIDecoding(output[...], as: [.string])?.values[0].bytes
        return bytes.flatMap { String(validating: $0, as: UTF8.self) }
    }
}

/// A plain payment: an amount of the coin or of one token, to one recipient.
public struct Transfer: Hashable, Sendable {
    public let recipient: Address
    public let asset: AssetID
    public let amount: UInt256

    public init(recipient: Address, asset: AssetID, amount: UInt256) {
        self.recipient = recipient
        self.asset = asset
        self.amount = amount
    }

    /// Gives nil if the call does anything other than one plain transfer.
    public init?(_ call: Call) {
        guard let target = call.to else { return nil }
        if call.data.isEmpty {
            self.init(recipient: target, asset: .coin, amount: call.value)
            return
        }
        guard call.value == 0, let decoding = ERC20.transfer.decode(calldata: call.data), decoding.leftover.isEmpty,
            let recipient = decoding.values[0].address, let amount = decoding.values[1].uint
        else { return nil }
        self.init(recipient: recipient, asset: .token(target), amount: amount)
    }

    public var call: Call {
        guard case .token(let token) = asset else { return Call(to: recipient, value: amount) }
        return Call(to: token, data: ERC20.transfer.calldata([.address(recipient), .uint(amount)]))
    }
}
