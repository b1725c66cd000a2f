import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Brings the books from where they end up to one head: first the logs, then the coin, then the sums.
package struct CatchUp {
    package let session: ChainSession
    package let states: AccountStates
    package let reader: ActivityReader
    let inspector: any ActivityInspector
    package let options: SyncOptions
    let addresses: Set<Address>
    /// Runs now and then, so that the alarm can look at newer blocks during a long catch-up.
    let betweenSteps: () throws -> Void

    package init(
        session: ChainSession, states: AccountStates, reader: ActivityReader, inspector: any ActivityInspector,
        options: SyncOptions, addresses: Set<Address>, betweenSteps: @escaping () throws -> Void
    ) {
        self.session = session
        self.states = states
        self.reader = reader
        self.inspector = inspector
        self.options = options
        self.addresses = addresses
        self.betweenSteps = betweenSteps
    }

    private var books: Books { Books(session) }

    /// Each part goes as far as it can, so a server's failure is thrown only at the end.
    package func run() throws -> [SyncGap] {
        defer { session.observer.progress(nil) }
        var gaps: [SyncGap] = []
        var failures: [Failure] = []
        do {
            gaps += try LogPass(self).run()
        } catch let failure as Failure where failure.isAboutServer {
            failures.append(failure)
        }
        do {
            let outcome: CoinSearch.Outcome = try CoinSearch(self).run()
            gaps += outcome.gaps
            failures += [outcome.explorerFailure].compactMap { $0 }
            failures += try reconcile(keepingCursors: outcome.explorerFailure != nil)
        } catch let failure as Failure where failure.isAboutServer {
            failures.append(failure)
        }
        if let failure = failures.first { throw failure }
        return gaps
    }

    /// Shows the activities to the inspector, and stores them in one transaction with whatever `alongside` writes.
    func book(
        _ activities: [Activity], withdrawals: [Movement] = [], for addresses: Set<Address>,
        alongside: () throws -> Void = {}
    ) throws {
        if !activities.isEmpty || !withdrawals.isEmpty { try reader.requireSameHead() }
        try inspector.inspect(activities, for: addresses)
        let moved: [TokenEvent] = activities.flatMap(\.events).map(\.event).filter(\.kind.isMovement)
        try TokenLookup(session).discover(Dictionary(keepingFirst: moved.map { ($0.token, $0.item != nil) }))
        try books.database.transaction {
            try ActivityWriter(books).save(activities, withdrawals: withdrawals, for: addresses)
            try alongside()
        }
        reader.forgetWhatWasRead()
    }

    /// Moves the coin's cursors on. It leaves the logs' cursors where they are.
    func advanceCursors(of addresses: some Sequence<Address>, past block: BlockRef) throws {
        try books.database.transaction {
            try BlockTable(books).remember(block)
            for address in addresses { try CursorTable(books).advanceCursor(of: address, to: block.number + 1) }
        }
    }

    /// The remainders are stored by now, so a node that cannot help here leaves them at their checkpoints.
    private func dateTokenRemainders(of reconciled: [Checkpoint]) throws {
        let found: [Checkpoint]? = try unlessServerFails {
            try RemainderSearch(session).checkpoints(dating: reconciled)
        }
        guard let found, !found.isEmpty else { return }
        try reader.requireSameHead()
        let amounts: [BalanceKey: UInt256] = Dictionary(keepingFirst: found.map { ($0.holding, $0.amount) })
        try books.database.transaction {
            try CheckpointTable(books).save(found)
            try CheckpointTable(books).saveRemainders(
                of: Reconciler(books).reconciliation(of: amounts, upTo: states.head.number).checkpoints)
        }
    }

    /// Returns a failure for each token that could not be reconciled. With `keepingCursors` the next sync searches the
    /// same blocks for coin again.
    private func reconcile(keepingCursors: Bool) throws -> [Failure] {
        let head: BlockRef = states.head
        try reader.requireSameHead()
        try CheckpointTable(books).saveChanged(states.balances.amounts, at: head)
        let result: Reconciliation = try Reconciler(books).reconciliation(
            of: states.balances.amounts, upTo: head.number)
        try inspector.inspect(remainders: result.checkpoints.filter { $0.holding.asset == .coin })
        try books.database.transaction {
            try CheckpointTable(books).saveRemainders(of: result.checkpoints)
            try advanceCursors(of: keepingCursors ? [] : addresses, past: head)
        }
        try dateTokenRemainders(of: result.checkpoints)
        return states.balances.unreadable.map(Failure.unreadableBalance)
            + result.overflowingTokens.map { token in
                Failure(
                    .nodeBadReply, "the token \(token) logs amounts whose sum does not fit in 256 bits",
                    next: "Run \(watcher: "token remove \(token)")")
            }
    }
}
