import Codecs
import Ethereum

/// One of Chainlink's price feeds on one chain.
struct PriceFeed: Hashable, Sendable, CustomStringConvertible {
    private static let day: UInt64 = 86400
    private static let currencies: Set<String> = ["EUR", "GBP", "CHF", "JPY"]
    /// What the feeds call the coins that have another name, and the tokens that only wrap a coin.
    private static let feedNames: [String: String] = [
        "POL": "MATIC", "WPOL": "MATIC", "XDAI": "DAI", "WXDAI": "DAI", "WETH": "ETH", "WBNB": "BNB", "WAVAX": "AVAX",
    ]

    let chainID: ChainID
    let base: String
    let quote: String
    let proxy: Address
    /// The feed promises a new round at least this often, in seconds.
    private let heartbeat: UInt64

    init(_ chainID: ChainID, _ base: String, _ proxy: StaticString, quote: String = "USD", heartbeat: UInt64 = day) {
        self.chainID = chainID
        self.base = base
        self.quote = quote
        self.proxy = Address(constant: proxy)
        self.heartbeat = heartbeat
    }

    var description: String { "\(base)/\(quote)" }

    /// An older round is stale. Currency markets close for weekends and holidays, and any round can be an hour late.
    var maxAge: UInt64 { Self.currencies.contains(base) ? 4 * Self.day : heartbeat + 3600 }

    /// The feeds whose product is the asset's price in dollars, or nil if there are none. Anyone can give a token any
    /// symbol, so only a built-in contract has a feed.
    static func dollarPath(of asset: AssetID, on chainID: ChainID) -> [PriceFeed]? {
        let token: Token? = Token.builtIn.first { $0.chainID == chainID && $0.address == asset.contract }
        guard let symbol = asset == .coin ? Chain(id: chainID).coin.symbol : token?.denomination.symbol,
            let first = feed(of: feedNames[symbol] ?? symbol, on: chainID)
        else { return nil }
        return first.quote == Currency.dollar.code ? [first] : feed(of: first.quote, on: chainID).map { [first, $0] }
    }

    /// The feed of a currency's price in dollars. Ethereum's stands in on a chain that has none.
    static func of(_ currency: Currency, on chainID: ChainID) -> PriceFeed? {
        guard currencies.contains(currency.code) else { return nil }
        return feed(of: currency.code, on: chainID) ?? feed(of: currency.code, on: 1)
    }

    private static func feed(of base: String, on chainID: ChainID) -> PriceFeed? {
        builtIn.first { $0.chainID == chainID && $0.base == base }
    }
}
