import Codecs
import Database
import Ethereum

extension RelatedPayments {
    /// The payments that `BatchHistory` needs: the batch's own, and any sender's that may have paid one of its rows.
    func paymentIDs(around batch: String, rows: [Payout], of sender: Address, on chainID: ChainID) throws -> [UUID] {
        let condition: String = """
            chain_id = ? AND sender = ? AND former_batches != '[]'
                AND EXISTS (SELECT 1 FROM json_each(former_batches) WHERE value = ? COLLATE NOCASE)
            """
        let past: [Payment] =
            try PaymentTable(store).payments(inBatch: batch)
            + PaymentTable(store).payments(where: condition, chainID, sender, batch)
        guard let scope = BatchHistory.Scope(of: batch, rows: rows, payments: past) else { return [] }
        let later: [UUID] = try scope.references.keys.flatMap { transfer in
            let same: [any Storable] = Self.values(of: transfer, on: chainID)
            let draftedLater: [UUID] = try ids(
                where: "\(Self.sameTransfer) AND last_drafted >= ?", same + [scope.firstDrafted])
            let minedLater: [UUID] = try ids(
                where: "\(Self.sameTransfer) AND nonce >= ? AND +sender = ?", same + [scope.firstNonce, sender])
            return draftedLater + minedLater
        }
        return (past.map(\.id) + later).distinct
    }
}
