import Accounts
import Codecs
import Ethereum

/// A change in a balance that no movement accounts for.
package struct Unexplained: Sendable, JSONConvertible {
    package let id: EntryID
    package let account: Account
    package let chainID: ChainID
    package let asset: AssetInfo
    package let amount: SignedAmount
    /// The block of the checkpoint at which the change showed.
    package let block: UInt64
    package let time: UInt64
    package let label: Label
    /// Whether it is a gain of coin that is known to have come in that very block, and not at some time before.
    let isCoinOfItsBlock: Bool

    package var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "token": asset.id.contract,
            "symbol": asset.denomination.symbol, "decimals": asset.denomination.decimals, "amount": amount,
            "block": block, "time": Timestamp.text(time), "chainId": chainID, "id": id, "category": label.category,
            "memo": label.memo,
        ]
    }
}

extension Unexplained {
    /// The remainders in the scope, oldest first. They have no other party, so a scope that names one has none.
    static func all(in books: Books, _ scope: HistoryScope, labels: [EntryID: Label]) throws -> [Unexplained] {
        guard scope.party == nil else { return [] }
        let byAddress: [Address: Account] = scope.accounts.byAddress
        let assets: [AssetInfo] = try TokenTable(books.store).currencies(on: books.network)
        let checkpoints = CheckpointTable(books)
        func coversOneBlock(_ checkpoint: Checkpoint) throws -> Bool {
            let previous: Checkpoint? = try checkpoints.checkpoint(of: checkpoint.holding, before: checkpoint.block)
            return previous.map { $0.block + 1 } == checkpoint.block
        }

        return try checkpoints.withRemainders().compactMap { checkpoint in
            guard scope.period.contains(checkpoint.time), let amount = checkpoint.remainder,
                let account = byAddress[checkpoint.holding.address],
                let asset = assets.first(where: { $0.id == checkpoint.holding.asset })
            else { return nil }
            return Unexplained(
                id: checkpoint.id, account: account, chainID: books.chainID, asset: asset, amount: amount,
                block: checkpoint.block, time: checkpoint.time, label: labels[checkpoint.id] ?? Label(),
                isCoinOfItsBlock: try asset.id == .coin && !amount.isNegative && coversOneBlock(checkpoint))
        }
    }
}
