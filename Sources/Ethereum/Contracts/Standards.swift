import Codecs

public enum ERC721 {
    public static let ownerOf = ABIFunction(constant: "ownerOf(uint256 id)")
    public static let safeTransferFrom = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id)")
    public static let safeTransferFromWithData = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id, bytes data)")
    /// ERC-1155 has this function too.
    public static let setApprovalForAll = ABIFunction(constant: "setApprovalForAll(address operator, bool approved)")
}

public enum ERC1155 {
    public static let balanceOf = ABIFunction(constant: "balanceOf(address owner, uint256 id)")
    public static let safeTransferFrom = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes data)")
    public static let safeBatchTransferFrom = ABIFunction(
        constant: "safeBatchTransferFrom(address from, address to, uint256[] ids, uint256[] amounts, bytes data)")
}

/// ERC-1271 lets a contract vouch for a signature.
public enum ERC1271 {
    public static let isValidSignature = ABIFunction(constant: "isValidSignature(bytes32 hash, bytes signature)")

    /// A contract accepts by returning the function's selector in a word of its own. One that echoes its calldata must
    /// not pass.
    public static func accepts(result: Bytes) -> Bool {
        ABIDecoding(result[...], as: [.fixedBytes(4)])?.values[0].bytes == isValidSignature.selector
    }
}

/// Permit2 is Uniswap's contract for allowances. It has one address on every chain.
public enum Permit2 {
    public static let address = Address(constant: "0x000000000022D473030F116dDEE9F6B43aC78BA3")
    public static let allowance = ABIFunction(constant: "allowance(address owner, address token, address spender)")
    public static let approve = ABIFunction(
        constant: "approve(address token, address spender, uint160 amount, uint48 expiration)")
}

/// Multicall3 runs many calls as one. It has one address on every chain.
public enum Multicall3 {
    public static let address = Address(constant: "0xcA11bde05977b3631167028862bE2a173976CA11")
}
