import Accounts
import Codecs
import Ethereum

/// What some rows add up to: in each asset that is paid, and in each currency that they are priced in.
package struct PayoutTotals: Sendable {
    package let assets: [(asset: AssetInfo, amount: UInt256)]
    package let prices: [Money]

    package init(of rows: [(asset: AssetInfo, amount: UInt256, price: Money?)]) throws {
        let byAsset = Dictionary(grouping: rows, by: \.asset)
        assets = try rows.map(\.asset).distinct.map { ($0, try byAsset[$0, default: []].map(\.amount).sum()) }
        prices = try Money.totals(of: rows.compactMap(\.price))
    }

    /// As in `1.5 ETH and 200 USDC, with prices of 4200 USD`.
    package var text: String {
        let paid: String = assets.map { $0.asset.denomination.format($0.amount) }.joined(separator: " and ")
        let priced: String = prices.map(\.description).joined(separator: " and ")
        return prices.isEmpty ? paid : "\(paid), with prices of \(priced)"
    }
}

extension PayoutTotals: JSONConvertible {
    package var json: JSON {
        let amounts: [JSON] = assets.map { asset, amount in
            [
                "token": asset.id, "symbol": asset.denomination.symbol, "decimals": asset.denomination.decimals,
                "amount": amount,
            ]
        }
        return ["assets": amounts, "prices": prices]
    }
}
