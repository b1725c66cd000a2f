// Token lists give the coin an address. If it were taken for a token, it would be counted twice and make its symbol
// ambiguous.
extension Token {
    /// Polygon's system contract answers `balanceOf` with the balance in POL.
    private static let polygonCoin = Address(constant: "0x0000000000000000000000000000000000001010")
    /// Only Polygon and its test network Amoy have such a contract.
    private static let coinContracts: [ChainID: Address] = [137: polygonCoin, 80002: polygonCoin]
    /// No contract is at these addresses. Lists write them for the coin of any chain, the second by ERC-7528.
    private static let placeholders: [Address] = [
        .zero, Address(constant: "0xEeeeeEeeeEeEeeEeEeEeeEEEeeeeEeeeeeeeEEeE"),
    ]

    public static func isCoin(_ contract: Address, on chainID: ChainID) -> Bool {
        coinContracts[chainID] == contract || placeholders.contains(contract)
    }

    /// Whether this is only another name for its chain's coin.
    public var isCoin: Bool { Self.isCoin(address, on: chainID) }
}
