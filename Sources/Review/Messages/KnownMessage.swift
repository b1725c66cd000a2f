import Ethereum

/// A known message is typed data whose meaning is built in. It is recognised by its whole type, since several standards
/// share a name.
enum KnownMessage {
    /// This is the permit of ERC-2612 or of DAI.
    case permit
    case permit2Allowance
    case permit2Transfer
    case safeTransaction
    case safeMessage

    private static let details: String = "PermitDetails(address token,uint160 amount,uint48 expiration,uint48 nonce)"
    private static let permissions: String = "TokenPermissions(address token,uint256 amount)"
    private static let transferFields: String = "permitted,address spender,uint256 nonce,uint256 deadline"

    private static let byType: [String: KnownMessage] = [
        "Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)": .permit,
        "Permit(address holder,address spender,uint256 nonce,uint256 expiry,bool allowed)": .permit,
        "PermitSingle(PermitDetails details,address spender,uint256 sigDeadline)\(details)": .permit2Allowance,
        "PermitBatch(PermitDetails[] details,address spender,uint256 sigDeadline)\(details)": .permit2Allowance,
        "PermitTransferFrom(TokenPermissions \(transferFields))\(permissions)": .permit2Transfer,
        "PermitBatchTransferFrom(TokenPermissions[] \(transferFields))\(permissions)": .permit2Transfer,
        safeTransactionType(gas: "baseGas"): .safeTransaction,
        // Safes before 1.0.0 call the field `dataGas`.
        safeTransactionType(gas: "dataGas"): .safeTransaction,
        "SafeMessage(bytes message)": .safeMessage,
    ]

    /// Permit2's witness types start with these prefixes. The spender's contract chooses the rest.
    private static let witnessPrefixes: [String] = [
        "PermitWitnessTransferFrom(TokenPermissions \(transferFields),",
        "PermitBatchWitnessTransferFrom(TokenPermissions[] \(transferFields),",
    ]

    init?(_ data: TypedData) {
        guard let known = Self.byType[data.encodedType] ?? (Self.isWitnessed(data.encodedType) ? .permit2Transfer : nil)
        else { return nil }
        // No contract can match the hash of a structure that is left out, and there would be nothing to read.
        // Only the first member counts: a witness may be left out, since the spender supplies its hash.
        guard let grants = data.message.members.first?.value, grants != .absent,
            grants.elements?.contains(.absent) != true
        else { return nil }
        self = known
    }

    private static func isWitnessed(_ type: String) -> Bool {
        witnessPrefixes.contains { type.utf8.starts(with: $0.utf8) }
            && type.utf8.split(separator: UInt8(ascii: ")")).contains { $0.elementsEqual(permissions.utf8.dropLast()) }
    }

    private static func safeTransactionType(gas: String) -> String {
        "SafeTx(address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 \(gas),uint256 gasPrice,"
            + "address gasToken,address refundReceiver,uint256 nonce)"
    }
}
