import Codecs
import Database
import Ethereum

extension RelatedPayments {
    /// The batch's own payments, and those that have taken over one of its rows.
    func payments(everIn batch: String, of sender: Address, on chainID: ChainID) throws -> [Payment] {
        let condition: String = """
            chain_id = ? AND sender = ? AND former_batches != '[]'
                AND EXISTS (SELECT 1 FROM json_each(former_batches) WHERE value = ? COLLATE NOCASE)
            """
        return try PaymentTable(store).payments(inBatch: batch)
            + PaymentTable(store).payments(where: condition, chainID, sender, batch)
    }

    /// Any sender's payments that may have paid a row of the batch.
    func paymentIDs(in scope: BatchScope?, on chainID: ChainID) throws -> [UUID] {
        guard let scope else { return [] }
        return try scope.references.keys.flatMap { debt in
            let draftedLater: [UUID] = try ids(
                settling: debt, on: chainID, where: "last_drafted >= ?", [scope.firstDrafted])
            let minedLater: [UUID] = try ids(
                settling: debt, on: chainID, where: "nonce >= ? AND +sender = ?", [scope.firstNonce, scope.sender])
            return draftedLater + minedLater
        }
    }
}
