import Ethereum
import Failures

@testable import Payments

/// A Safe's chain, and the watcher's commands with an array for the store. This type only gathers and stores. What is
/// drafted, refused or believed is decided by the program's own rules.
struct ModelSafe {
    /// Each block executes one Safe transaction, so a block's number is that transaction's nonce.
    struct Block {
        let hash: Hash
        let paid: [Transfer]
        var unpaid: [Transfer] = []
    }

    var blocks: [Block] = []
    var finalCount: Int = 0
    /// How many rows one transaction can hold.
    var capacity: Int = 3
    private(set) var proposals: [SafeProposal] = []

    var nonce: UInt64 { UInt64(blocks.count) }
    var rows: [SafeRow] { proposals.flatMap(\.rows) }

    mutating func send(_ order: Order, options: DraftOptions) throws -> [SafeProposal] {
        let plan = try SafePlan(together: [order], in: standing(), options: options)
        return finish(plan.parts.map { SampleSafe.proposal($0.orders, nonce: $0.nonce) }, by: plan)
    }

    mutating func pay(_ payouts: [Payout], batch: String, options: DraftOptions) throws -> [SafeProposal] {
        refresh { $0.batch == batch && !$0.isDiscarded }
        let state = standing()
        let run = try BatchRun(
            payouts, batch: batch, state: state, otherSenders: OtherSenders(), options: options,
            coin: Sample.network.coin)
        let plan = try SafePlan(run, in: state, options: options) { [capacity] in min($0.count, capacity) }
        let drafted = plan.parts.map { part in
            var proposal = SampleSafe.proposal(part.orders, nonce: part.nonce)
            proposal.rows = run.enrolling(proposal.rows)
            return proposal
        }
        return finish(drafted, by: plan)
    }

    mutating func reject(_ proposal: SafeProposal) -> [SafeProposal] {
        let state = standing()
        guard proposal.nonce >= state.latestNonce else { return [] }
        return finish(
            [SampleSafe.proposal([], nonce: proposal.nonce)], by: SafePlan(rejecting: [proposal.nonce], in: state))
    }

    mutating func discard(batch: String? = nil, where isNamed: (SafeProposal) -> Bool) throws {
        refresh { isNamed($0) && $0.isOpen && !$0.signatures.isEmpty }
        let selection = try Selection(safeTransactions: proposals.filter(isNamed), batch: batch).discardable()
        save(selection.safeTransactions.map(\.discarded))
    }

    mutating func takeSignature(for hash: Hash, allowingDiscarded: Bool) throws {
        refresh { $0.hash == hash }
        for var proposal in proposals where proposal.hash == hash {
            try proposal.accept(SampleSafe.signature(by: 0), allowing: allowingDiscarded ? [.discarded] : [])
            save([proposal])
        }
    }

    /// Rivals for a nonce are refreshed together.
    mutating func refresh(where isAsked: (SafeProposal) -> Bool = { _ in true }) {
        let nonces = Set(proposals.filter { !$0.isFinal && isAsked($0) }.map(\.nonce))
        save(
            proposals.filter { nonces.contains($0.nonce) }.map {
                SafeStatusRule.decide($0, given: evidence(at: $0.nonce))
            })
    }

    private func evidence(at nonce: UInt64) -> SafeEvidence {
        guard nonce < self.nonce else { return .unused(head: .max, owners: SampleSafe.owners, threshold: 2) }
        let block = blocks[Int(nonce)]
        let inclusion = ChainStatus.Inclusion(hash: block.hash, block: nonce, isFinal: nonce < finalCount)
        return .used(
            SafeNonceUse(
                safeTxHash: block.hash, inclusion: inclusion, transfers: block.paid,
                isKnown: proposals.contains { $0.hash == block.hash },
                unmoved: Set(block.unpaid.map(\.payee))))
    }

    private mutating func standing() -> NonceState<SafeRow> {
        let lastSeen = rows.filter { !$0.isFinal }
        refresh()
        return NonceState(latestNonce: nonce, pendingCount: nonce, payments: rows, lastSeen: lastSeen)
    }

    private mutating func finish(_ drafted: [SafeProposal], by plan: SafePlan) -> [SafeProposal] {
        save(plan.records(of: drafted, beside: proposals))
        return drafted
    }

    private mutating func save(_ changed: [SafeProposal]) {
        let place = (rows.compactMap(\.lastDrafted).max() ?? 0) + 1
        for var proposal in changed {
            proposal.rows = proposal.rows.map { $0.placed(at: place) }
            proposals.removeAll { $0.hash == proposal.hash }
            proposals.append(proposal)
        }
        proposals.sort { ($0.nonce, $0.id.description) < ($1.nonce, $1.id.description) }
    }
}
