import Envelope
import Ethereum

/// A plain payment of a batch: a transaction that makes one transfer, or such a call of a Safe's batch.
package struct PayrollRow: Sendable {
    /// Locates a payment in its batch.
    package struct Place: Hashable, Sendable {
        /// This indexes the batch's `nonceGroups`.
        package let group: Int
        /// This indexes the calls of a Safe transaction. It is nil for an account's own transaction.
        package let call: Int?

        package init(group: Int, call: Int? = nil) {
            self.group = group
            self.call = call
        }
    }

    package let place: Place
    package let chainID: ChainID?
    package let transfer: Transfer
    package let claims: PayoutClaims
    let paymentKey: NonceKey?
    /// Only a signer can tell this, from its journal.
    package internal(set) var change: PayrollChanges.Change?

    package var asset: ChainAsset { ChainAsset(chainID: chainID, id: transfer.asset) }
}

extension [Review] {
    func payrollRows(groupedBy groups: [[Int]]) -> [PayrollRow] {
        var rows: [PayrollRow] = []
        rows.reserveCapacity(groups.count)
        for (number, group) in groups.enumerated() { rows += leader(of: group).payrollRows(inGroup: number) }
        return rows.count > 1 && rows.allSatisfy { $0.chainID == rows[0].chainID } ? rows : []
    }

    /// Returns the request that stands for those that share its nonce: the first that is no cancel.
    private func leader(of group: [Int]) -> Review { self[group.first { !self[$0].isCancel } ?? group[0]] }
}

extension BatchReview {
    /// Gives the `repeat-payment` warning of each row that has one, unless the batch itself repeats that payment.
    package var repeatsOfEarlierBatches: [PayrollRow.Place: Finding] {
        let raised = Set(reviews.flatMap(\.findings).filter { $0.code == .repeatPayment })
        guard !raised.isEmpty else { return [:] }
        var counts: [Transfer: Int] = [:]
        for group in nonceGroups {
            var most: [Transfer: Int] = [:]
            for index in group {
                let transfers: [Transfer] = reviews[index].outflows.compactMap(\.transfer)
                most.merge(Dictionary(transfers.map { ($0, 1) }, uniquingKeysWith: +), uniquingKeysWith: max)
            }
            counts.merge(most, uniquingKeysWith: +)
        }
        return payrollRows.filter { counts[$0.transfer] == 1 }.reduce(into: [:]) { repeats, row in
            let finding = Finding(repeating: row.transfer, on: row.chainID, directory: directory)
            if raised.contains(finding) { repeats[row.place] = finding }
        }
    }
}

extension Review {
    /// This is nil if a short row would leave out anything that is signed.
    package var plainPayment: (transaction: Transaction, transfer: Transfer)? {
        guard let plainTransfer, let transaction = request.payload.transaction else { return nil }
        return (transaction, plainTransfer)
    }

    fileprivate func payrollRows(inGroup group: Int) -> [PayrollRow] {
        let key: NonceKey? = safeReading == nil ? nonceKey : PastRequest(self).paymentKey
        func row(_ transfer: Transfer, _ claims: PayoutClaims, call: Int?) -> PayrollRow {
            PayrollRow(
                place: PayrollRow.Place(group: group, call: call), chainID: chainID, transfer: transfer, claims: claims,
                paymentKey: key)
        }

        if let plainTransfer { return [row(plainTransfer, request.claims.payout, call: nil)] }
        let rows: [PayrollRow] = (safeReading?.rows ?? []).enumerated().compactMap { index, call in
            call.transfer.map { row($0, call.claims.payout, call: index) }
        }
        return rows.count > 1 ? rows : []
    }
}
