import Codecs

package enum ERC721 {
    package static let ownerOf = ABIFunction(constant: "ownerOf(uint256 id)")
    package static let safeTransferFrom = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id)")
    package static let safeTransferFromWithData = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id, bytes data)")
    /// ERC-1155 has this function too.
    package static let setApprovalForAll = ABIFunction(constant: "setApprovalForAll(address operator, bool approved)")
}

package enum ERC1155 {
    package static let balanceOf = ABIFunction(constant: "balanceOf(address owner, uint256 id)")
    package static let safeTransferFrom = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes data)")
    package static let safeBatchTransferFrom = ABIFunction(
        constant: "safeBatchTransferFrom(address from, address to, uint256[] ids, uint256[] amounts, bytes data)")
}

/// ERC-1271 lets a contract vouch for a signature.
package enum ERC1271 {
    package static let isValidSignature = ABIFunction(constant: "isValidSignature(bytes32 hash, bytes signature)")

    /// A contract accepts by returning the function's selector in a word of its own. One that echoes its calldata must
    /// not pass.
    package static func accepts(result: Bytes) -> Bool {
        ABIDecoding(result[...], as: [.fixedBytes(4)])?.values[0].bytes == isValidSignature.selector
    }
}

/// Permit2 is Uniswap's contract for allowances. It has one address on every chain.
package enum Permit2 {
    package static let address = Address(constant: "0x000000000022D473030F116dDEE9F6B43aC78BA3")
    package static let allowance = ABIFunction(constant: "allowance(address owner, address token, address spender)")
    package static let approve = ABIFunction(
        constant: "approve(address token, address spender, uint160 amount, uint48 expiration)")
}

/// Multicall3 runs many calls as one. It has one address on every chain.
package enum Multicall3 {
    package static let address = Address(constant: "0xcA11bde05977b3631167028862bE2a173976CA11")
}
