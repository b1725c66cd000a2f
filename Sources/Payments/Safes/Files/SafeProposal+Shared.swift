import Ethereum
import Failures

extension SafeProposal {
    /// Makes a shared transaction a run of its batch here, so that `pay` does not draft its rows again.
    mutating func enrol(in batch: String?, after earlier: [SafeRow], takingOverFrom others: [SafeRow]) {
        let round: Int = batch == nil ? 0 : (earlier.map(\.round).max() ?? 0) + 1
        let rivals: [Call: [SafeRow]] = Dictionary(grouping: others.filter { $0.nonce == nonce }, by: \.call)
        rows = rows.map { shared in
            var row: SafeRow = shared.takingOver(from: rivals[shared.call, default: []])
            (row.batch, row.round) = (batch, round)
            return row
        }
    }

    /// With two versions of a batch for one nonce, an owner could sign or execute the wrong one.
    func refuseSecondVersion(of batch: String?, beside own: [SafeRow]) throws {
        guard let batch, !transaction.isRejection,
            let rival = own.first(where: { $0.nonce == nonce && !$0.isDiscarded && $0.belongs(to: batch) })
        else { return }
        throw Failure(
            .batchChanged, "the batch \(batch.quoted) has another version here for the Safe nonce \(nonce)",
            next: "If the shared one is to stand, run \(watcher: "discard \(rival.shortID)") and then this again")
    }

    /// Refuses a shared row that one of ours at another nonce pays too: a row of its batch, or one that is at risk.
    func refuseRepeats(ofBatch own: [SafeRow], atRisk: [SafeRow]) throws {
        let (references, calls) = (Set(rows.compactMap(\.claims.reference)), Set(rows.map(\.call)))
        let standing: [SafeRow] = own.filter { !$0.leavesItsRowUnpaid && $0.nonce != nonce }
        if let twin = standing.first(where: { $0.claims.reference.map(references.contains) == true }) {
            throw Failure(
                labelled: .mayPayTwice,
                "its row \((twin.claims.reference ?? "").quoted) is also in \(twin.shortID), which has the Safe nonce "
                    + "\(twin.nonce) and is \(twin.state.rawValue)",
                next: "Agree with the other owners which one stands. To take in both, add \(allow: .mayPayTwice)")
        }
        let (payees, ownKeys) = (Set(rows.compactMap(\.transfer?.payee)), Set(own.map(\.key)))
        let (referenceKeys, debts) = (Set(rows.compactMap(\.referenceKey)), Set(rows.flatMap(\.debts)))
        func isRepeated(_ old: SafeRow) -> Bool {
            if calls.contains(old.call) || !debts.isDisjoint(with: old.debts) { return true }
            // An invoice is known by its reference, also once its amount or its recipient has been corrected.
            if let reference = old.referenceKey, referenceKeys.contains(reference) { return true }
            // Within a batch, another amount for the same payee is a correction.
            return ownKeys.contains(old.key) && old.transfer.map { payees.contains($0.payee) } == true
        }
        if let twin = atRisk.first(where: { $0.nonce != nonce && isRepeated($0) }), !transaction.isRejection {
            throw Failure(
                labelled: .mayPayTwice,
                "it repeats a row of \(twin.shortID), which has the Safe nonce \(twin.nonce) and may be paid too",
                next: "See \(watcher: "status \(twin.shortID)"). To take it in all the same, add \(allow: .mayPayTwice)"
            )
        }
    }
}
