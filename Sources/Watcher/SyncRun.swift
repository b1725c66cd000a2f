import Accounts
import Alarms
import Books
import Database
import Ethereum
import Failures
import Node
import Payments
import Platform

/// One sync, from top to bottom.
final class SyncRun {
    private static let maxRestarts: Int = 5
    private static let millisecondsBetweenChecks: Int = 30_000

    /// The accounts at one head, with all that was made to read and judge them.
    private struct Checked {
        let states: AccountStates
        let reader: ActivityReader
        let detector: AlarmDetector
        let check: StateCheck
        /// The last block that stayed, if the chain has replaced blocks since the check before.
        let fork: UInt64?
    }

    private let session: ChainSession
    private let options: SyncOptions
    private let outbox: AlarmOutbox
    /// The check at the head that the books are being brought up to.
    private var target: Checked?
    /// A full disk fails the sync, but only once all that can be judged without it has been.
    private var storageFailure: Failure?
    private var serverFailure: Failure?
    private var nextCheck: Int = 0

    private var books: Books { Books(session) }

    init(_ session: ChainSession, options: SyncOptions, outbox: AlarmOutbox) {
        self.session = session
        self.options = options
        self.outbox = outbox
    }

    func run() throws -> SyncResult {
        let outcome: Result<SyncResult, any Error> = Result { try passUntilChainHoldsStill() }
        try target?.check.settleQuestions(readFrom: options.fromBlock)
        return try outcome.get()
    }

    private func passUntilChainHoldsStill() throws -> SyncResult {
        for _ in 1...Self.maxRestarts {
            do {
                return try pass()
            } catch is ChainMoved {
                Clock.sleep(milliseconds: 250)
            }
        }
        throw Failure(
            .nodeBadReply, "the node's blocks keep changing while they are read", next: "Try again, or use another node"
        )
    }

    private func pass() throws -> SyncResult {
        var checked: Checked = try checkAccounts()
        target = checked
        if options.isThorough, storageFailure == nil, try findsNewAddresses(at: checked.states.head) {
            checked = try checkAccounts()
            target = checked
        }
        try deferringFailure { try checkPool(after: checked) }
        let head: BlockRef = checked.states.head
        if storageFailure == nil {
            if let block = options.fromBlock { try SyncRestart(session).restart(at: block, head: head) }
            try deferringFailure { try WatchStarter(session).readOpenings(isThorough: options.isThorough) }
        }
        let catchUp = CatchUp(
            session: session, states: checked.states, reader: checked.reader, inspector: checked.detector,
            options: options, addresses: Set(checked.states.accounts.keys),
            betweenSteps: { try self.keepWatching(whileReadingUpTo: head) })
        let gaps: [SyncGap] = try catchUp.run()
        try deferringFailure(StatusUpdater(session).refreshPaymentsWithUsedNonces)
        try deferringFailure { try refreshSafeTransactions(given: checked.reader.safes) }
        let readingFailure: Failure? = checked.states.failure ?? checked.reader.safes.failure
        if let failure = storageFailure ?? serverFailure ?? readingFailure { throw failure }
        try SyncRestart(session).finishRestart()
        return SyncResult(head: head, gaps: gaps)
    }

    /// Judges the accounts' state at the latest block, and sends out the alarms.
    private func checkAccounts() throws -> Checked {
        let started: Int = Clock.monotonicMilliseconds
        let head: BlockRef = try session.node.ask(.head)
        try noteStorageFailure {
            try ForkFinder(session).forgetFalseBlocks(beyond: head, isRestarting: options.fromBlock != nil)
        }
        let fork: UInt64? = try ForkFinder(session).findFork(below: head)
        if let fork {
            try noteStorageFailure { try Rollback(books).undo(after: fork) }
            session.observer.warn("The chain has replaced blocks after block \(fork). They are read again.")
        }
        try deferringFailure { try WatchStarter(session).startLateWatches(upTo: head) }

        let addresses: [Address] = try WatchStartTable(books).watchStarts().filter { $1 <= head.number }.map(\.key)
        let states: AccountStates = try AccountStateReader(session).states(of: addresses, at: head)
        let safes: SafeStates = try SafeStorageReader(session).states(among: states)
        let reader = try ActivityReader(session, watching: Set(addresses), safes: safes, upTo: head)
        let detector = try AlarmDetector(session, at: states, safes: safes, outbox: outbox)
        var check = try StateCheck(
            session, states: states, reader: reader, detector: detector, trusted: fork ?? head.number)
        storageFailure = try check.run() ?? storageFailure
        // A baseline that moved past an alarm which is not stored would lose that alarm with this process.
        if storageFailure == nil, !outbox.hasUnstored { try noteStorageFailure { try check.save() } }
        try outbox.send(from: books)

        let now: Int = Clock.monotonicMilliseconds
        nextCheck = now + max(Self.millisecondsBetweenChecks, 4 * (now - started))
        return Checked(states: states, reader: reader, detector: detector, check: check, fork: fork)
    }

    private func checkPool(after checked: Checked) throws {
        guard try PoolCheck(session, states: checked.states, detector: checked.detector).run() else { return }
        try outbox.send(from: books)
    }

    /// A transaction that still waits for its nonce costs no request.
    private func refreshSafeTransactions(given safes: SafeStates) throws {
        let unfinished: [SafeProposal] = try SafeProposalTable(session.store).unfinishedProposals(on: books.chainID)
        try SafeStatusUpdater(session).refresh(
            unfinished.filter { proposal in safes.states[proposal.safe].map(proposal.mayHaveChanged) ?? false })
    }

    private func findsNewAddresses(at head: BlockRef) throws -> Bool {
        var found: [Account] = []
        try deferringFailure {
            found = try WalletTable(session.store).wallets().flatMap {
                try AddressDiscovery(session).findUsedAddresses(of: $0, at: head.number)
            }
        }
        return !found.isEmpty
    }

    /// A catch-up can take hours, and no theft waits for its end.
    private func keepWatching(whileReadingUpTo head: BlockRef) throws {
        guard Clock.monotonicMilliseconds >= nextCheck else { return }
        nextCheck = Clock.monotonicMilliseconds + Self.millisecondsBetweenChecks
        do {
            let latest: Checked = try checkAccounts()
            if let fork = latest.fork, fork < head.number { throw ChainMoved() }
            try noteStorageFailure { try checkPool(after: latest) }
        } catch let failure as Failure where failure.isAboutServer {
            session.observer.warn("\(failure.cause), so the newest blocks are not checked yet.")
            try target?.reader.requireSameHead()
        }
    }

    /// Runs a step that the rest of the sync can do without. Its failure is thrown at the end.
    private func deferringFailure(_ step: () throws -> Void) throws {
        do {
            try noteStorageFailure(step)
        } catch let failure as Failure where failure.isAboutServer {
            serverFailure = serverFailure ?? failure
        }
    }

    private func noteStorageFailure(_ write: () throws -> Void) throws {
        storageFailure = try unlessStorageFails(write) ?? storageFailure
    }
}
