import Accounts
import Codecs
import Ethereum
import Failures
import Review

extension StatedHoldings {
    /// What an auditor should know that needs no node. Anyone can give a token any symbol and any decimals.
    package var notes: [String] {
        let chain = Chain(id: chainID)
        let tokens: [AssetInfo] = ReviewIndex.builtInTokens.filter { $0.chainID == chainID }.map(AssetInfo.init)
        let symbolOfCoin: String? =
            chain.isBuiltIn ? chain.coin.symbol : assets.first { $0.id == .coin }?.denomination.symbol
        let coin = AssetInfo(id: .coin, denomination: Denomination(symbol: symbolOfCoin ?? "coin", decimals: 18))
        let known: [AssetInfo] = [coin] + tokens
        let doubts: [String] = assets.filter { !known.contains($0) }.compactMap { asset in
            let symbol: String = asset.denomination.symbol.quoted
            if let real = known.first(where: { $0.id == asset.id })?.denomination {
                return "The asset \(asset.id.label) is known as \(real.symbol.quoted) with \(real.decimals) decimals, "
                    + "and the file has \(symbol) with \(asset.denomination.decimals)."
            }
            guard !known.all(withSymbol: asset.denomination.symbol).isEmpty else { return nil }
            return "The file calls \(asset.id.label) \(symbol), which is the symbol of another asset on this chain."
        }
        return doubts
            + holders.compactMap { holder in
                guard let modules = holder.safe?.modules, !modules.isEmpty else { return nil }
                return "The Safe \(holder.address) has \(pluralized(modules.count, "module")). A module can spend "
                    + "with no owner's signature."
            }
    }
}
