import Accounts
import Codecs
import Ethereum
import Failures
import Prices

/// The rates that the person has stated, each for one asset and one currency, or has left to the feeds.
struct Rates {
    private struct Pair: Hashable {
        let asset: AssetID
        let currency: String
    }

    /// A rate that no row has asked for. One with no asset is `feed`, which is for all of them.
    typealias Unused = (text: String, asset: AssetID?, isAssetConverted: Bool)

    /// A rate that is worked out from two feeds is rounded to as many decimals as one feed has.
    private static let feedDecimals: UInt8 = 8

    private let fetcher: PriceFetcher
    private var rates: [Pair: Result<Money, any Error>] = [:]
    private var stated: [(text: String, pair: Pair)] = []
    private var fed: [(text: String, asset: AssetID?)] = []
    private var used: Set<Pair> = []
    /// The rates that came from feeds, as they would be typed.
    private(set) var fetched: [String] = []

    /// Each of `texts` reads like `ETH=3120.55USD`, `ETH=feed` or `feed`.
    init(_ texts: [String], in session: ChainSession) throws {
        fetcher = PriceFetcher(session)
        let asset: (String) throws -> AssetInfo = TokenLookup(session).currency
        for text in texts {
            let (name, price) = text[...].cut(at: "=")
            guard String(price ?? name).trimmed.lowercased() != "feed" else {
                fed.append((text, price == nil ? nil : try asset(String(name).trimmed).id))
                continue
            }
            guard let price else {
                throw Failure(
                    .usage, "\(text.quoted) is not a rate", next: "Write it as \(option: "rate ETH=3120.55USD")")
            }
            let rate = try Money(parsing: String(price).trimmed)
            guard !rate.isZero else { throw Failure(.badAmount, "\(text.quoted) is a rate of 0", next: "Correct it") }
            let pair = Pair(asset: try asset(String(name).trimmed).id, currency: rate.currency)
            guard rates.updateValue(.success(rate), forKey: pair) == nil else {
                throw Failure(.ambiguous, "\(text.quoted) is a second rate for the same pair", next: "Leave one out")
            }
            stated.append((text, pair))
        }
    }

    mutating func conversion(of price: Money, into asset: AssetInfo) throws -> Conversion {
        let pair = Pair(asset: asset.id, currency: price.currency)
        let symbol: String = asset.denomination.symbol.escaped
        if rates[pair] == nil, fed.contains(where: { $0.asset == nil || $0.asset == asset.id }) {
            let rate: Result<Money, any Error> = Result { try feedRate(of: asset, in: price.currency) }
            if case .success(let rate) = rate { fetched.append("\(symbol)=\(rate.number)\(rate.currency)") }
            rates[pair] = rate
        }
        guard let rate = try rates[pair]?.get() else {
            throw Failure(
                .usage, "it is priced in \(price.currency), and no rate is given for \(symbol)",
                next: "Add \(option: "rate \(symbol)=PRICE\(price.currency)"), with the price of one \(symbol)")
        }
        used.insert(pair)
        return try Conversion(amount: price.number, currency: price.currency, rate: rate.number)
    }

    var unused: [Unused] {
        func isConverted(_ asset: AssetID?) -> Bool { used.contains { asset == nil || $0.asset == asset } }
        return stated.filter { !used.contains($0.pair) }.map { ($0.text, $0.pair.asset, isConverted($0.pair.asset)) }
            + fed.filter { !isConverted($0.asset) }.map { ($0.text, $0.asset, false) }
    }

    private func feedRate(of asset: AssetInfo, in currency: String) throws -> Money {
        let price: Price = try fetcher.currentPrice(of: asset, in: Currency(parsing: currency))
        return try Money(price.number(decimals: Self.feedDecimals), currency: currency)
    }
}
