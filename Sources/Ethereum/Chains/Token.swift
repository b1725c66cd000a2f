import Codecs

/// An ERC-20 contract on one chain.
public struct Token: Hashable, Sendable {
    public let chainID: ChainID
    public let address: Address
    public let denomination: Denomination

    public init(chainID: ChainID, address: Address, denomination: Denomination) {
        self.chainID = chainID
        self.address = address
        self.denomination = denomination
    }

    private init(_ chainID: ChainID, _ address: StaticString, _ symbol: String, _ decimals: UInt8) {
        self.init(
            chainID: chainID, address: Address(constant: address),
            denomination: Denomination(symbol: symbol, decimals: decimals))
    }

    /// Addresses, symbols and decimals from CoW Protocol's token list, the rollups' own documents and the ERC-7730 registry.
    public static let builtIn: [Token] = [
        Token(1, "0x6B175474E89094C44Da98b954EedeAC495271d0F", "DAI", 18),
        Token(1, "0x1aBaEA1f7C830bD89Acc67eC4af516284b1bC33c", "EURC", 6),
        Token(1, "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48", "USDC", 6),
        Token(1, "0xdAC17F958D2ee523a2206206994597C13D831ec7", "USDT", 6),
        Token(1, "0x2260FAC5E5542a773Aa44fBCfeDf7C193bc2C599", "WBTC", 8),
        Token(1, "0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2", "WETH", 18),
        Token(10, "0x0b2C639c533813f4Aa9D7837CAf62653d097Ff85", "USDC", 6),
        Token(10, "0x4200000000000000000000000000000000000006", "WETH", 18),
        Token(56, "0x1AF3F329e8BE154074D8769D1FFa4eE058B1DBc3", "DAI", 18),
        Token(56, "0x8AC76a51cc950d9822D68b83fE1Ad97B32Cd580d", "USDC", 18),
        Token(56, "0x55d398326f99059fF775485246999027B3197955", "USDT", 18),
        Token(56, "0xbb4CdB9CBd36B01bD1cBaEBF2De08d9173bc095c", "WBNB", 18),
        Token(100, "0x44fA8E6f47987339850636F88629646662444217", "DAI", 18),
        Token(100, "0xDDAfbb505ad214D7b80b1f830fcCc89B60fb7A83", "USDC", 6),
        Token(100, "0x4ECaBa5870353805a9F068101A40E0f32ed605C6", "USDT", 6),
        Token(100, "0x8e5bBbb09Ed1ebdE8674Cda39A0c169401db4252", "WBTC", 8),
        Token(100, "0x6A023CCd1ff6F2045C3309768eAd9E68F978f6e1", "WETH", 18),
        Token(100, "0xe91D153E0b41518A2Ce8Dd3D7944Fa863463a97d", "WXDAI", 18),
        Token(137, "0x8f3Cf7ad23Cd3CaDbD9735AFf958023239c6A063", "DAI", 18),
        Token(137, "0x3c499c542cEF5E3811e1192ce70d8cC03d5c3359", "USDC", 6),
        Token(137, "0xc2132D05D31c914a87C6611C10748AEb04B58e8F", "USDT", 6),
        Token(137, "0x0d500B1d8E8eF31E21C99d1Db9A6444d3ADf1270", "WPOL", 18),
        Token(8453, "0x50c5725949A6F0c72E6C4a641F24049A917DB0Cb", "DAI", 18),
        Token(8453, "0x60a3E35Cc302bFA44Cb288Bc5a4F316Fdb1adb42", "EURC", 6),
        Token(8453, "0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913", "USDC", 6),
        Token(8453, "0xfde4C96c8593536E31F229EA8f37b2ADa2699bb2", "USDT", 6),
        Token(8453, "0x4200000000000000000000000000000000000006", "WETH", 18),
        Token(42161, "0x82aF49447D8a07e3bd95BD0d56f35241523fBab1", "WETH", 18),
        Token(42161, "0xaf88d065e77c8cC2239327C5EDb3A432268e5831", "USDC", 6),
        Token(43114, "0xB97EF9Ef8734C71904D8002F8b6Bc66Dd9c48a6E", "USDC", 6),
        Token(43114, "0x9702230A8Ea53601f5cD2dc00fDBc13d4dF4A8c7", "USDT", 6),
        Token(43114, "0xB31f66AA3C1e785363F0875A1B74E27b85FD66c7", "WAVAX", 18),
        Token(11_155_111, "0xfFf9976782d46CC05630D1f6eBAb18b2324d6B14", "WETH", 18),
    ]
}

extension Token: JSONConvertible, JSONReadable {
    /// A token's JSON has the members that an entry of a standard token list has too.
    public var json: JSON {
        ["chainId": chainID, "address": address, "symbol": denomination.symbol, "decimals": denomination.decimals]
    }

    public init(json: JSON) throws {
        self.init(
            chainID: try json.required("chainId"), address: try json.required("address"),
            denomination: try Denomination(json: json))
    }
}

extension Denomination: JSONConvertible, JSONReadable {
    public var json: JSON { ["symbol": symbol, "decimals": decimals] }

    public init(json: JSON) throws {
        self.init(symbol: try json.required("symbol"), decimals: try json.required("decimals"))
    }
}
