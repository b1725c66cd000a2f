/// Holds what both programs know about a chain. Only the watcher knows where its nodes are.
public struct Chain: Equatable, Sendable {
    public let id: ChainID
    /// People type the name, such as `mainnet`.
    public let name: String
    /// People read the title, such as `Ethereum`.
    public let title: String
    public let coin: Denomination
    /// A worst-case fee above this is a danger.
    public let highFee: UInt256

    private init(_ id: ChainID, _ name: String, _ title: String, _ symbol: String, highFeeTenths: UInt128 = 1) {
        self.id = id
        self.name = name
        self.title = title
        coin = Denomination(symbol: symbol, decimals: 18)
        highFee = UInt256(high: 0, low: highFeeTenths * 100_000_000_000_000_000)
    }

    /// Gives the built-in chain with this id, or one of which only the id is known. A nil id stands for any chain.
    public init(id: ChainID?) {
        self =
            Self.builtIn.first { $0.id == id }
            ?? Chain(id ?? 0, "", id == nil ? "any network" : "unknown network", "coin")
    }

    /// A chain that only the user's settings name.
    public init(id: ChainID, title: String, symbol: String) { self.init(id, "", title, symbol) }

    public var isBuiltIn: Bool { !name.isEmpty }

    /// The label reads like `Ethereum (chain id 1)`.
    public var label: String { id == 0 ? title : "\(title) (chain id \(id))" }

    /// Names, ids and symbols from ethereum-lists/chains and Trust Wallet's registry.
    public static let builtIn: [Chain] = [
        Chain(1, "mainnet", "Ethereum", "ETH"),
        Chain(61, "classic", "Ethereum Classic", "ETC"),
        Chain(820, "callisto", "Callisto", "CLO"),
        Chain(99, "poa", "POA Network", "POA"),
        Chain(60, "gochain", "GoChain", "GO"),
        Chain(11_155_111, "sepolia", "Sepolia test network", "ETH"),
        Chain(560_048, "hoodi", "Hoodi test network", "ETH"),
        Chain(10, "optimism", "OP Mainnet", "ETH"),
        Chain(8453, "base", "Base", "ETH"),
        Chain(42161, "arbitrum", "Arbitrum One", "ETH"),
        // Polygon's minimum tip alone makes an ordinary contract call cost a good part of 0.1 POL.
        Chain(137, "polygon", "Polygon", "POL", highFeeTenths: 100),
        Chain(100, "gnosis", "Gnosis", "XDAI"),
        Chain(56, "bsc", "BNB Smart Chain", "BNB"),
        Chain(43114, "avalanche", "Avalanche C-Chain", "AVAX"),
    ]
}
