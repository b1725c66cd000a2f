import Accounts
import Codecs
import Ethereum
import Failures

/// The rates that the person has stated, each for one asset and one currency.
struct Rates {
    private struct Pair: Hashable {
        let asset: AssetID
        let currency: String
    }

    private var rates: [Pair: Money] = [:]
    private var stated: [(text: String, pair: Pair)] = []
    private var used: Set<Pair> = []

    /// Each of `texts` reads like `ETH=3120.55USD`.
    init(_ texts: [String], asset: (String) throws -> AssetInfo) throws {
        for text in texts {
            let (name, price) = text[...].cut(at: "=")
            guard String(price ?? name).trimmed.lowercased() != "feed" else {
                throw Failure(
                    .unsupported, "prices from feeds are not supported yet",
                    next: "Give the rate, as in \(option: "rate ETH=3120.55USD")")
            }
            guard let price else {
                throw Failure(
                    .usage, "\(text.quoted) is not a rate", next: "Write it as \(option: "rate ETH=3120.55USD")")
            }
            let rate = try Money(parsing: String(price).trimmed)
            guard !rate.isZero else { throw Failure(.badAmount, "\(text.quoted) is a rate of 0", next: "Correct it") }
            let pair = Pair(asset: try asset(String(name).trimmed).id, currency: rate.currency)
            guard rates.updateValue(rate, forKey: pair) == nil else {
                throw Failure(.ambiguous, "\(text.quoted) is a second rate for the same pair", next: "Leave one out")
            }
            stated.append((text, pair))
        }
    }

    mutating func conversion(of price: Money, into asset: AssetInfo) throws -> Conversion {
        let pair = Pair(asset: asset.id, currency: price.currency)
        guard let rate = rates[pair] else {
            let symbol: String = asset.denomination.symbol.escaped
            throw Failure(
                .usage, "it is priced in \(price.currency), and no rate is given for \(symbol)",
                next: "Add \(option: "rate \(symbol)=PRICE\(price.currency)"), with the price of one \(symbol)")
        }
        used.insert(pair)
        return try Conversion(amount: price.number, currency: price.currency, rate: rate.number)
    }

    /// The rates that no row has asked for, each with whether any row was converted into its asset.
    var unused: [(text: String, asset: AssetID, isAssetConverted: Bool)] {
        stated.filter { !used.contains($0.pair) }.map { text, pair in
            (text, pair.asset, used.contains { $0.asset == pair.asset })
        }
    }
}
