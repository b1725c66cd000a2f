import Codecs
import Database
import Ethereum
import Failures

/// The prices that were fetched or imported.
package struct PriceTable: StoreClient {
    /// Stands in the table's key for a price that holds on every chain.
    private static let everyChain: ChainID = 0

    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func prices(of asset: String?, in currency: Currency?, during period: Period) throws -> [StoredPrice] {
        try prices(
            where: "asset = coalesce(?, asset) AND currency = coalesce(?, currency) AND day BETWEEN ? AND ?",
            asset.map(Self.key), currency?.code, period.days.lowerBound.number, period.days.upperBound.number)
    }

    /// The currencies whose feeds have been read on this chain.
    package func fetchedCurrencies(on chainID: ChainID) throws -> [Currency] {
        let sql: String = "SELECT DISTINCT asset FROM prices WHERE NOT is_imported AND chain_id = ?"
        return try database.rows(sql, chainID) { Currency(code: try $0.next()) }.filter {
            PriceFeed.of($0, on: chainID) != nil
        }
    }

    /// Removes the asset's imported prices, and returns how many there were.
    package func removeImported(of asset: String, during period: Period) throws -> Int {
        let removed: Int = try database.run(
            "DELETE FROM prices WHERE is_imported AND asset = ? AND day BETWEEN ? AND ?", Self.key(asset),
            period.days.lowerBound.number, period.days.upperBound.number)
        guard removed > 0 else {
            throw Failure(
                .notFound, "no such price of \(asset.quoted) was imported", next: "See \(watcher: "price list")")
        }
        return removed
    }

    static func key(_ asset: String) -> String { asset.isWholeAddress ? asset.lowercased() : asset.uppercased() }

    func price(by feed: PriceFeed, on day: Day) throws -> StoredPrice? {
        try price(isImported: false, feed.chainID, feed.base, feed.quote, day)
    }

    func importedPrice(of asset: String, on chainID: ChainID?, in currency: String, on day: Day) throws -> StoredPrice?
    {
        try price(isImported: true, chainID, Self.key(asset), currency, day)
    }

    /// A day that has closed with a stale feed has no price, whatever it had earlier that day.
    func save(_ prices: [StoredPrice], forgettingProvisional days: [Day], of feed: PriceFeed) throws {
        try database.transaction {
            for new in prices where try price(by: feed, on: new.day) != new { try save(new) }
            for day in days {
                try database.run(
                    "DELETE FROM prices WHERE NOT is_final AND chain_id = ? AND asset = ? AND currency = ? AND day = ?",
                    feed.chainID, feed.base, feed.quote, day.number)
            }
        }
    }

    func save(_ price: StoredPrice) throws {
        let (source, roundID, updatedAt): (String, UInt256?, UInt64?) =
            switch price.source {
            case .file(let name): (name, nil, nil)
            case .feed(let proxy, let roundID, let updatedAt): (proxy.bytes.prefixedHex, roundID, updatedAt)
            }
        try database.run(
            """
            INSERT OR REPLACE INTO prices
                (is_imported, chain_id, asset, currency, day, price, source, round_id, updated_at, is_final)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """, roundID == nil, price.chainID ?? Self.everyChain, price.asset, price.currency, price.day.number,
            price.quote, source, roundID, updatedAt, price.isFinal)
    }

    private func price(isImported: Bool, _ chainID: ChainID?, _ asset: String, _ currency: String, _ day: Day) throws
        -> StoredPrice?
    {
        try prices(
            where: "is_imported = ? AND chain_id = ? AND asset = ? AND currency = ? AND day = ?", isImported,
            chainID ?? Self.everyChain, asset, currency, day.number
        ).first
    }

    private func prices(where condition: String, _ values: any Storable...) throws -> [StoredPrice] {
        let sql: String = """
            SELECT day, chain_id, asset, currency, price, source, round_id, updated_at, is_final FROM prices
            WHERE \(condition) ORDER BY day, asset, currency, is_imported DESC, chain_id
            """
        return try database.rows(sql, values) { row in
            StoredPrice(
                day: Day(number: try row.next()),
                chainID: try row.next { (id: ChainID) in id == Self.everyChain ? nil : id },
                asset: try row.next(), currency: try row.next(), quote: try row.next(),
                source: try Self.source(in: row),
                isFinal: try row.next())
        }
    }

    private static func source(in row: Row) throws -> StoredPrice.Source {
        let (name, roundID, updatedAt): (String, UInt256?, UInt64?) = (try row.next(), try row.next(), try row.next())
        guard let roundID, let updatedAt else { return .file(name: name) }
        return .feed(proxy: try Address(parsing: name), roundID: roundID, updatedAt: updatedAt)
    }
}
