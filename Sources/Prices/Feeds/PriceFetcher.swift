import Accounts
import Codecs
import Ethereum
import Failures
import Node
import Platform

/// Stores the feeds' prices. A day's price is its last round, and today's is the latest so far.
package struct PriceFetcher: SessionClient {
    package struct Outcome {
        /// The prices that were read now. Those of days that were closed and stored before are not read again.
        package var fetched: [StoredPrice] = []
        /// The days on which a feed had no fresh round.
        package var gaps: [PriceGap] = []
        /// The symbols of the assets and currencies that have no feed on this network.
        package var unfed: [String] = []

        package init() {}

        package mutating func add(_ other: Outcome) {
            (fetched, gaps, unfed) = (fetched + other.fetched, gaps + other.gaps, (unfed + other.unfed).distinct)
        }

        package func warnings(about network: Network) -> [String] {
            let none: String =
                "\(network.name) has no feed for \(unfed.joined(separator: ", ")). `price import` takes a file."
            return gaps.map { "The feed \($0.subject) on \(network.name) is stale or missing \($0.daysText)." }
                + (unfed.isEmpty ? [] : [none])
        }
    }

    /// A day is closed once the chain is this many seconds past it, since the newest blocks can be replaced.
    private static let closingDelay: UInt64 = 3600
    /// A payment takes no rate from a node whose latest block is more seconds old than this.
    private static let maxLag: UInt64 = 3600

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Fetches what values the assets in the currencies on these days, as far as the days have begun.
    @discardableResult
    package func fetch(_ assets: [AssetInfo], in currencies: [Currency], on days: ClosedRange<Day>) throws -> Outcome {
        var outcome = Outcome()
        var feeds: [PriceFeed] = []
        for asset in assets {
            let path: [PriceFeed]? = PriceFeed.dollarPath(of: asset.id, on: network.chainID)
            if let path { feeds += path } else { outcome.unfed.append(asset.denomination.symbol) }
        }
        for currency in currencies where currency != .dollar {
            if let feed = ownFeed(of: currency) { feeds.append(feed) } else { outcome.unfed.append(currency.code) }
        }
        guard !feeds.isEmpty else { return outcome }

        let head: BlockRef = try node.ask(.head)
        let begun: [Day] = days.prefix { $0.start <= Self.now(at: head) }
        for feed in feeds.distinct {
            let open: [Day] = try begun.filter { try PriceTable(store).price(by: feed, on: $0)?.isFinal != true }
            let prices: [StoredPrice] = try read(feed, on: open, at: head)
            let lacking: [Day] = Set(open).subtracting(prices.map(\.day)).sorted()
            try PriceTable(store).save(prices, forgettingProvisional: lacking, of: feed)
            outcome.fetched += prices
            outcome.gaps += [PriceGap(of: feed.description, on: lacking)].compactMap { $0 }
        }
        return outcome
    }

    /// The asset's price at this moment, from the feeds alone.
    package func currentPrice(of asset: AssetInfo, in currency: Currency) throws -> Price {
        let symbol: String = asset.denomination.symbol.escaped
        let remedy: Remedy = "Give the rate yourself, as in \(option: "rate \(symbol)=PRICE\(currency)")"
        let currencyFeed: PriceFeed? = ownFeed(of: currency)
        guard let path = PriceFeed.dollarPath(of: asset.id, on: network.chainID),
            currency == .dollar || currencyFeed != nil
        else { throw Failure(.notFound, "\(network.name) has no feed for \(symbol) in \(currency)", next: remedy) }

        let head: BlockRef = try node.ask(.head)
        // A round may be a day old while the price holds still, which a node that has stalled cannot tell.
        guard Self.now(at: head) - head.time <= Self.maxLag else {
            throw Failure(
                .nodeSlow, "the node's latest block is over an hour old, and so are its prices",
                next: "Check the node and this machine's clock, or give the rate yourself")
        }
        func latest(_ feed: PriceFeed) throws -> Price {
            guard let price = try read(feed, on: [Day(of: Self.now(at: head))], at: head).first else {
                throw Failure(.notFound, "the feed \(feed) has no fresh price", next: remedy)
            }
            return Price(price.quote)
        }
        let dollars: Price = try path.map(latest).reduce(.one) { $0.times($1) }
        return dollars.times(try currencyFeed.map(latest)?.inverse ?? .one)
    }

    private func ownFeed(of currency: Currency) -> PriceFeed? {
        PriceFeed.of(currency, on: network.chainID).flatMap { $0.chainID == network.chainID ? $0 : nil }
    }

    /// A node that has fallen behind must not make an old round look fresh.
    private static func now(at head: BlockRef) -> UInt64 { max(Clock.now, head.time) }

    private func read(_ feed: PriceFeed, on days: [Day], at head: BlockRef) throws -> [StoredPrice] {
        guard !days.isEmpty, let reader = try FeedReader(session, feed: feed) else { return [] }
        let moments: [UInt64] = days.map { min($0.lastSecond, Self.now(at: head)) }
        let rounds: [UInt64: Round] = try reader.rounds(at: moments)
        return zip(days, moments).compactMap { day, moment in
            guard let round = rounds[moment], let quote = reader.quote(of: round) else { return nil }
            return StoredPrice(
                day: day, chainID: feed.chainID, asset: feed.base, currency: feed.quote, quote: quote,
                source: .feed(proxy: feed.proxy, roundID: round.id, updatedAt: round.updatedAt),
                isFinal: day.lastSecond + Self.closingDelay <= head.time)
        }
    }
}
