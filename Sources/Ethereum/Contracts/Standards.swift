import Codecs

package enum ERC721 {
    package static let ownerOf = ABIFunction(constant: "ownerOf(uint256 id)")
    package static let safeTransferFrom = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id)")
    package static let safeTransferFromWithData = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id, bytes data)")
    /// ERC-1155 has it too.
    package static let setApprovalForAll = ABIFunction(constant: "setApprovalForAll(address operator, bool approved)")
}

package enum ERC1155 {
    package static let balanceOf = ABIFunction(constant: "balanceOf(address owner, uint256 id)")
    package static let safeTransferFrom = ABIFunction(
        constant: "safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes data)")
    package static let safeBatchTransferFrom = ABIFunction(
        constant: "safeBatchTransferFrom(address from, address to, uint256[] ids, uint256[] amounts, bytes data)")
}

/// How a contract vouches for a signature.
package enum ERC1271 {
    package static let isValidSignature = ABIFunction(constant: "isValidSignature(bytes32 hash, bytes signature)")

    /// Yes is the function's selector in a word of its own. A contract that echoes its calldata must not pass.
    package static func accepts(result: Bytes) -> Bool {
        ABIDecoding(result[...], as: [.fixedBytes(4)])?.values[0].bytes == isValidSignature.selector
    }
}
