import Accounts
import Codecs
import Database
import Ethereum
import Failures

/// Stores a file of prices, whole or not at all.
package struct PriceImporter: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// A statement must come out the same next year, so changing an imported price needs `replacing`. Contracts are
    /// taken to be those of the network `networkName`, or of the chosen one.
    package func importPrices(_ source: SheetSource, named name: String, networkName: String?, replacing: Bool) throws
        -> PriceSheet
    {
        let table = PriceTable(store)
        return try database.transaction {
            try PriceSheet(
                source, named: name, chainID: { try NetworkTable(store).network(named: networkName).chainID }
            ) {
                let old: StoredPrice? = try table.importedPrice(
                    of: $0.asset, on: $0.chainID, in: $0.currency, on: $0.day)
                guard old?.quote != $0.quote else { return }
                if let old, !replacing {
                    throw Failure(
                        .exists, "that day's price was imported before, as \(old.quote) \(old.currency)",
                        next: "Add \(option: "force") to replace it, which changes the statements of that day")
                }
                try table.save($0)
            }
        }
    }

    /// The assets that the prices name, but that mean nothing on any network in use.
    package func unknownAssets(among prices: [StoredPrice]) throws -> [String] {
        var known: Set<String> = Set(prices.map(\.currency)).union([Currency.dollar.code])
        for network in try NetworkTable(store).networksInUse() {
            let assets: [AssetInfo] = try TokenTable(store).currencies(on: network)
            known.formUnion(assets.compactMap(\.id.contract).map { PriceTable.key($0.description) })
            known.formUnion(assets.compactMap { assets.priceSymbol(of: $0.id, on: network) }.map(PriceTable.key))
        }
        return prices.map(\.asset).distinct.filter { !known.contains($0) }
    }
}

extension [AssetInfo] {
    /// The symbol by which a file prices one of a network's assets. A token has none while another asset shares its
    /// symbol, and a public test network's ETH is worth nothing.
    func priceSymbol(of asset: AssetID, on network: Network) -> String? {
        guard ![11_155_111, 560_048].contains(network.chainID),
            let symbol = first(where: { $0.id == asset })?.denomination.symbol
        else { return nil }
        return asset == .coin || all(withSymbol: symbol).count == 1 ? symbol : nil
    }
}
