import Codecs
import Database
import Ethereum
import Failures

/// The rows of a batch as they stand now, from a key or from a Safe. Each row of the file is there once, however often
/// it was drafted.
package struct BatchStanding {
    package let name: String
    package let rows: [any DraftedPayment]
    /// The Safe transactions that hold the rows. A key's batch has none.
    package let safeTransactions: [SafeProposal]

    package init(of batch: String, in store: Store) throws {
        let proposals: [SafeProposal] = try SafeProposalTable(store).proposals(inBatch: batch)
        let drafts: [any DraftedPayment] =
            try PaymentTable(store).payments(inBatch: batch) + proposals.flatMap(\.rows) as [any DraftedPayment]
        rows = Self.current(among: drafts.filter { $0.claims.reference != nil })
        name = drafts.first?.batch ?? batch
        let ids = Set(rows.map { $0.id })
        safeTransactions = proposals.filter { ids.contains($0.id) }
    }

    /// Leaves out the drafts that came to nothing, where their row was removed or has another draft. Nothing that is
    /// paid, or may be, is ever left out.
    private static func current(among drafts: [any DraftedPayment]) -> [any DraftedPayment] {
        let lastRound: Int = drafts.map { $0.round }.max() ?? 0
        let byReference = Dictionary(grouping: drafts) { $0.claims.reference }
        return drafts.filter { draft in
            guard draft.cameToNothing else { return true }
            let hasSuccessor: Bool = byReference[draft.claims.reference, default: []].contains { other in
                other.transfer?.recipient == draft.transfer?.recipient
                    && (other.round > draft.round || !other.cameToNothing)
            }
            return !hasSuccessor && (draft.round == lastRound || draft.state != .discarded)
        }
    }

    package var paidCount: Int { rows.count { $0.isPaid } }

    /// What to do for the batch as a whole, most urgent first.
    package var advice: [String] {
        guard paidCount < rows.count else {
            return rows.allSatisfy { $0.isFinal } ? [] : ["Every row is paid, in blocks that are not all final yet."]
        }
        let (ofKey, ofSafe): ([String?], [String?]) = (safeTransactions.isEmpty ? keyAdvice : [], safeAdvice)
        let unpaid: [any DraftedPayment] = rows.filter { $0.cameToNothing }
        let when: String = unpaid.allSatisfy { $0.leavesItsRowUnpaid } ? "Run" : "Once their blocks are final, run"
        let unknown: String? = sentence(
            rows.count { $0.state == .unknown },
            "may have been paid. `status` with a row's reference says how to find out.")
        let rerun: String? = sentence(
            unpaid.count, "went unpaid. \(when) the same `pay` again, which drafts only those.")
        return ([unknown] + ofKey + ofSafe + [rerun]).compactMap { $0 }
    }

    private var keyAdvice: [String?] {
        let open: [Payment] = rows.compactMap { $0 as? Payment }.filter { $0.isOpen && $0.state != .discarded }
        let (unsigned, signed) = (
            open.count { $0.status == .unsigned || $0.awaitedReplacement != nil },
            open.filter { $0.status != .unsigned && $0.awaitedReplacement == nil }
        )
        return [
            sentence(unsigned, "must go to the signer. `show \(word)` emits the request again."),
            sentence(
                signed.count(where: \.lacksSignature),
                "can still be mined as signed before the recovery. `broadcast` that response, or sign `show \(word)` "
                    + "again."),
            sentence(
                signed.count { $0.isUnsent && !$0.lacksSignature },
                "must still reach a node. `resend \(word)` sends all that is signed."),
            sentence(
                signed.count { $0.status.isPending },
                "must still be mined. If that takes long, `speedup \(word)` pays more for all of them."),
        ]
    }

    private var safeAdvice: [String?] {
        func rowCount(_ state: SafeProposal.State, isExecuting: Bool) -> Int {
            safeTransactions.filter { $0.state == state && $0.liveExecutions.isEmpty != isExecuting }.flatMap(\.rows)
                .count
        }

        let lackingOne: Int = safeTransactions.filter {
            $0.state == .collecting && $0.liveExecutions.isEmpty && $0.waitingFor.contains(where: $0.mayApprove)
        }.flatMap(\.rows).count
        return [
            sentence(
                lackingOne,
                "must go to the last owner, who needs only to sign the execution: `safe execute \(word) --from OWNER`."),
            sentence(
                rowCount(.collecting, isExecuting: false) - lackingOne,
                "must be signed by more owners. `show \(word) --owner WHO` emits the request for one."),
            sentence(
                rowCount(.ready, isExecuting: false), "can be executed, with `safe execute \(word) --from WALLET`."),
            sentence(
                rowCount(.collecting, isExecuting: true) + rowCount(.ready, isExecuting: true),
                "will be paid by an execution that no node has yet."),
            sentence(
                rowCount(.pending, isExecuting: true),
                "must still be mined. If that takes long, `speedup \(word)` pays more for the execution."),
        ]
    }

    private func sentence(_ count: Int, _ rest: String) -> String? {
        count == 0 ? nil : "\(pluralized(count, "row")) \(rest)"
    }

    private var word: String { name.asShellWord }
}
