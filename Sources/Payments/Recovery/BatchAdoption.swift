import Accounts
import Codecs
import Database
import Ethereum

/// A journal of release 0.1.0 knows a payment's reference, but not its batch. A recovered payment therefore joins the
/// first batch that has its very row: the same reference, recipient, asset and amount. A derived reference names its
/// batch, so such a payment joins that one whatever the file holds now.
struct BatchAdoption: SessionClient {
    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    /// Runs `draft` with those payments in the batch. A dry run takes them out again.
    func adopting(
        _ rows: [Payout], into batch: String, of sender: Address, options: DraftOptions, draft: () throws -> Draft
    )
        throws -> Draft
    {
        guard try RecoveryProgress(store).hasBegun else { return try draft() }
        let alike: [Payment] = options.allowed.contains(.paidBefore) ? [] : try payments(of: rows, from: sender)
        let ids: [UUID] = try (alike + payments(naming: batch, from: sender)).map(\.id)
        try move(ids, to: batch)
        let outcome = Result(catching: draft)
        if options.isDryRun { try move(ids, to: nil) }
        return try outcome.get()
    }

    private static let isOrphan: String = """
        chain_id = ? AND +sender = ? AND +batch IS NULL
            AND EXISTS (SELECT 1 FROM recovered_signatures WHERE recovered_signatures.id = payments.id)
        """

    private func payments(of rows: [Payout], from sender: Address) throws -> [Payment] {
        let condition: String = "\(Self.isOrphan) AND reference IN (SELECT value FROM json_each(?))"
        let byReference = Dictionary(grouping: rows, by: \.referenceKey)
        return try PaymentTable(store).payments(where: condition, network.chainID, sender, rows.map(\.reference).json)
            .filter { payment in
                byReference[payment.referenceKey, default: []].contains { $0.transfer == payment.transfer }
            }
    }

    private func payments(naming batch: String, from sender: Address) throws -> [Payment] {
        let condition: String = "\(Self.isOrphan) AND reference > ? AND reference < ?"
        return try PaymentTable(store).payments(where: condition, network.chainID, sender, batch + "-", batch + "-g")
            .filter { DerivedReference.matches($0.claims.reference ?? "", in: batch) }
    }

    private func move(_ ids: [UUID], to batch: String?) throws {
        guard !ids.isEmpty else { return }
        var payments: [Payment] = try PaymentTable(store).payments(withIDs: ids)
        for index in payments.indices { (payments[index].batch, payments[index].round) = (batch, batch == nil ? 0 : 1) }
        try PaymentTable(store).save(payments)
    }
}
