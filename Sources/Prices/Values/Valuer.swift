import Accounts
import Codecs
import Database
import Ethereum
import Failures

/// Values one network's assets in a currency, by the stored prices alone. It remembers what it could not value.
package final class Valuer {
    private struct AssetDay: Hashable {
        let asset: AssetID
        let day: Day
    }

    package let currency: Currency
    private let network: Network
    private let table: PriceTable
    private let assets: [AssetInfo]
    private var prices: [AssetDay: Price?] = [:]
    private var unpriced: Set<AssetDay> = []
    private var provisionalDays: Set<Day> = []

    package init(in currency: Currency, on network: Network, store: Store) throws {
        self.currency = currency
        self.network = network
        table = PriceTable(store)
        assets = try TokenTable(store).currencies(on: network)
    }

    /// The value is nil if the day has no price, or if the asset is neither the coin nor an added or built-in token.
    package func value(of amount: SignedAmount, in asset: AssetID, on day: Day) throws -> Value? {
        guard let decimals = assets.first(where: { $0.id == asset })?.denomination.decimals else { return nil }
        let price: Price? = try price(of: asset, on: day)
        do {
            if let price { return try price.value(of: amount, decimals: decimals, in: currency) }
        } catch let failure as Failure where failure.code == .badAmount {
            // A token can log any amount, and one whose value overflows stays blank like one with no price.
        }
        if amount != .zero { unpriced.insert(AssetDay(asset: asset, day: day)) }
        return nil
    }

    package func price(of asset: AssetID, on day: Day) throws -> Price? {
        let key = AssetDay(asset: asset, day: day)
        if let known = prices[key] { return known }
        let price: Price? =
            try importedPrice(of: asset, in: currency, on: day) ?? priceThroughDollars(of: asset, on: day)
        prices.updateValue(price, forKey: key)
        return price
    }

    /// What the person must know of the values that were asked for.
    package var warnings: [String] {
        let days: [AssetID: [AssetDay]] = Dictionary(grouping: unpriced, by: \.asset)
        let gaps: [String] = assets.compactMap {
            PriceGap(of: $0.denomination.symbol, on: days[$0.id]?.map(\.day) ?? [])
        }
        .map { "\($0.subject) \($0.daysText)" }
        let hasFeed: Bool = days.keys.contains { PriceFeed.dollarPath(of: $0, on: network.chainID) != nil }
        let fetch: String = "coldpair-watch price fetch --network \(network.name.asShellWord) --currency \(currency)"
        let blank: String =
            "Values are left blank on \(network.name), where no price in \(currency) is known: "
            + "\(gaps.joined(separator: "; ")). \(hasFeed ? "Run `\(fetch)`, or use" : "It has no feed, so use") `price import`."
        return gaps.isEmpty ? [] : [blank]
    }

    /// The days that were valued at a feed's price from before their end.
    package var provisional: PriceGap? { PriceGap(of: currency.code, on: provisionalDays) }

    private func priceThroughDollars(of asset: AssetID, on day: Day) throws -> Price? {
        guard let dollars = try importedPrice(of: asset, in: .dollar, on: day) ?? fedPrice(of: asset, on: day) else {
            return nil
        }
        return try priceOfDollar(on: day).map(dollars.times)
    }

    private func importedPrice(of asset: AssetID, in currency: Currency, on day: Day) throws -> Price? {
        let byContract: Price? = try asset.contract.flatMap {
            try imported($0.description, of: network.chainID, in: currency, on: day)
        }
        return try byContract
            ?? assets.priceSymbol(of: asset, on: network).flatMap { try imported($0, in: currency, on: day) }
            ?? (wrapsCoin(asset) ? importedPrice(of: .coin, in: currency, on: day) : nil)
    }

    /// Only a built-in token is believed to be what its symbol says.
    private func wrapsCoin(_ asset: AssetID) -> Bool {
        let builtIn: [AssetInfo] = Token.builtIn.filter { $0.chainID == network.chainID }.map(AssetInfo.init)
        return asset.contract.map(builtIn.wrappedCoins(of: network).contains) ?? false
    }

    private func fedPrice(of asset: AssetID, on day: Day) throws -> Price? {
        guard let path = PriceFeed.dollarPath(of: asset, on: network.chainID) else { return nil }
        let parts: [Price] = try path.compactMap { try fed($0, on: day) }
        return parts.count == path.count ? parts.reduce(.one) { $0.times($1) } : nil
    }

    private func priceOfDollar(on day: Day) throws -> Price? {
        guard currency != .dollar else { return .one }
        return try imported(Currency.dollar.code, in: currency, on: day)
            ?? imported(currency.code, in: .dollar, on: day)?.inverse
            ?? PriceFeed.of(currency, on: network.chainID).flatMap { try fed($0, on: day) }?.inverse
    }

    private func imported(_ asset: String, of chainID: ChainID? = nil, in currency: Currency, on day: Day) throws
        -> Price?
    {
        try table.importedPrice(of: asset, on: chainID, in: currency.code, on: day).map { Price($0.quote) }
    }

    private func fed(_ feed: PriceFeed, on day: Day) throws -> Price? {
        guard let price = try table.price(by: feed, on: day) else { return nil }
        if !price.isFinal { provisionalDays.insert(day) }
        return Price(price.quote)
    }
}

extension Valuer {
    /// For a command that asks the node anyway: fetches the day's prices first. If the node fails, the stored ones do.
    package convenience init(in currency: Currency, fetching assets: [AssetInfo], on day: Day, by session: ChainSession)
        throws
    {
        try self.init(in: currency, on: session.network, store: session.store)
        do {
            try PriceFetcher(session).fetch(assets, in: [currency], on: day...day)
        } catch let failure as Failure where failure.isAboutServer {
            session.observer.warn("\(failure.cause), so no price was fetched.")
        }
    }
}
