import Accounts
import Ethereum

/// A Safe as the node and the store show it now, for drafting. It is read under the store's lock.
struct SafeStanding {
    let safe: Address
    let state: SafeState
    /// The stored transactions that bear on the next draft.
    let proposals: [SafeProposal]
    let nonces: NonceState<SafeRow>
    /// The transactions whose Safe nonce is used, and that an old execution could pay all the same.
    let loose: [SafeProposal]
    /// No transaction for an unused nonce can turn up before this block, even after a reorganisation.
    let firstBlock: UInt64

    /// `scope` adds what a batch that was run before has to know.
    init(of safe: Safe, by session: ChainSession, scope: BatchScope? = nil) throws {
        let (store, network) = (session.store, session.network)
        let lastSeen: [SafeProposal] = try SafeProposalTable(store).unfinishedProposals(on: network.chainID).filter {
            $0.safe == safe.address
        }
        // The nonce is read last. A transaction that is executed in between then keeps its nonce from being retaken.
        try SafeStatusUpdater(session).refresh(lastSeen)
        let (head, finality) = try session.node.ask(together: .head, .finality)
        state = try SafeReader(session).state(of: safe)
        try RestoreHolds(session).requireNothingForgotten(by: safe.address, count: state.nonce)

        func readLoose() throws -> [SafeProposal] {
            try SafeProposalTable(store).proposalsWithLooseExecutions().filter {
                $0.safe == safe.address && $0.chainID == network.chainID
            }
        }

        try StatusUpdater(session).refresh(readLoose().flatMap(\.looseExecutions))
        loose = try readLoose()
        self.safe = safe.address
        proposals = try RelatedSafeRows(store).proposalsBearingOnNonces(
            of: safe.address, on: network.chainID, since: scope)
        nonces = NonceState(
            latestNonce: state.nonce, pendingCount: state.nonce, payments: proposals.flatMap(\.rows),
            lastSeen: lastSeen.flatMap(\.rows))
        firstBlock = network.finalBlock(by: finality, head: head.number) ?? 0
    }

    func refuseRedraftOfLoose(_ transfers: [Transfer], options: DraftOptions) throws {
        guard !options.allowed.contains(.mayPayTwice) else { return }
        for proposal in loose { try proposal.refuseRedraft(of: transfers) }
    }
}
