import Accounts
import Codecs
import Ethereum
import Failures
import Node
import Payments

/// Finds the transactions behind each change of a nonce or a coin balance that the books do not explain yet.
///
/// It tries the cheapest source first: our own transactions by their hashes, then the explorer, then the blocks that a
/// bisection of the account's state points to, and only then every block whose state the node has forgotten.
struct CoinSearch {
    struct Outcome {
        var gaps: [SyncGap] = []
        var explorerFailure: Failure?
    }

    private let catchUp: CatchUp
    private let cursors: [Address: Cursor]
    /// An account with code can receive coin and lose it again with no change of nonce or balance.
    private let hidingCoin: Set<Address>

    private var session: ChainSession { catchUp.session }
    private var books: Books { Books(session) }
    private var reader: ActivityReader { catchUp.reader }
    private var head: BlockRef { reader.head }

    init(_ catchUp: CatchUp) throws {
        self.catchUp = catchUp
        let books = Books(catchUp.session)
        cursors = try CursorTable(books).cursors().filter { catchUp.addresses.contains($0.key) }
        let logCursors = LogCursorTable(books)
        let (nextLogs, withheld) = (try logCursors.nextBlocks(), try logCursors.firstWithheld())
        // A Safe's logs, once all are read, name every transaction in which it acted.
        let loggedSafes = catchUp.reader.safes.watched.keys.filter {
            nextLogs[$0] ?? 0 > catchUp.reader.head.number && withheld[$0] == nil
        }
        let code = CodeHistory(books, upTo: catchUp.states)
        let withCode = try cursors.filter { try code.mayHaveHadCode($0, since: $1.next) }.keys
        hidingCoin = Set(withCode).subtracting(loggedSafes)
    }

    func run() throws -> Outcome {
        var outcome = Outcome()
        let scanner = BlockScanner(catchUp: catchUp)
        let spans: [StateSpan] = try cursors.flatMap { try unreadSpans(of: $0, from: $1.next) }
        // The later sources find our transactions too, if the node will not look them up.
        _ = try unlessServerFails { try bookOwnTransactions(in: spans) }
        if let explorer = session.explorer {
            do {
                try ExplorerPass(catchUp, explorer: explorer).run(for: explorerRanges(spans))
            } catch let failure as Failure where failure.isAboutServer {
                outcome.explorerFailure = failure
            }
        }
        let whole: [StateSpan] = spans.filter(isReadWhole)
        try scanner.scan(whole, keepingCursors: true)
        outcome.gaps += uncoveredAccounts(in: spans)

        let narrowed: [StateSpan] = try Bisector(session).narrow(spans, to: isUnexplained)
        let wasRead = Set(whole.map(\.address))
        let single: [StateSpan] = narrowed.filter { $0.blocks.count == 1 }
        try scanner.scan(single.filter { !wasRead.contains($0.address) }, keepingCursors: true)
        try dateRemainders(of: single.filter(isUnexplained))

        // An explorer has listed all that the blocks would show, but for withdrawals.
        let blind: [StateSpan] = narrowed.filter { $0.blocks.count > 1 && !wasRead.contains($0.address) }
        if catchUp.options.blockScan == .none {
            outcome.gaps += blind.map { SyncGap.blocksSkipped($0.blocks) }.distinct
        } else if session.explorer == nil {
            try scanner.scan(blind, keepingCursors: false, while: isUnexplained)
        }
        return outcome
    }

    /// The spans between the balances that we have kept, from the cursor to the head.
    private func unreadSpans(of address: Address, from next: UInt64) throws -> [StateSpan] {
        let coin = BalanceKey(address: address, asset: .coin)
        let first: UInt64 = max(next, 1)
        guard first <= head.number, let balance = catchUp.states.balances.amounts[coin],
            let nonce = catchUp.states.accounts[address]?.nonce
        else { return [] }
        // An opening that the node has forgotten counts as empty, so that it stays unexplained unless it was.
        let opening: StatePoint =
            try CheckpointTable(books).checkpoint(of: coin, before: first).map(point)
            ?? StatePoint(block: first - 1, nonce: 0, balance: 0)
        let kept: [StatePoint] = try CheckpointTable(books).checkpoints(of: coin, in: first..<head.number).map(point)
        let points: [StatePoint] = [opening] + kept + [StatePoint(block: head.number, nonce: nonce, balance: balance)]
        return zip(points, points.dropFirst()).map {
            StateSpan(address: address, start: $0, end: $1, first: max(first, $0.block + 1))
        }
    }

    private func point(at checkpoint: Checkpoint) throws -> StatePoint {
        let nonce: UInt64? = try AccountStateTable(books).nextNonce(
            of: checkpoint.holding.address, before: checkpoint.block + 1)
        return StatePoint(block: checkpoint.block, nonce: nonce ?? 0, balance: checkpoint.amount)
    }

    /// Coin leaves an account without code only by a nonce. So once all its nonces are known and the sum is right,
    /// it has received nothing else either.
    private func isUnexplained(_ span: StateSpan) throws -> Bool {
        let coin = BalanceKey(address: span.address, asset: .coin)
        let moved: SignedAmount = try MovementTable(books).change(
            in: coin, after: span.start.block, upTo: span.end.block)
        let remainder = try Reconciliation.remainder(from: span.start.balance, to: span.end.balance, moved: moved)
        guard remainder == .zero else { return true }
        let unseen: [UInt64] = try unseenNonces(in: span, atMost: 100)
        guard !unseen.isEmpty else { return false }
        let authorized: [UInt64] = try DraftedAuthorizations(session.store).authorizations(
            of: span.address, on: books.chainID
        ).map(\.nonce)
        return !unseen.allSatisfy(authorized.contains)
    }

    /// A contract's nonce counts the contracts that it has made, and no transactions.
    private func unseenNonces(in span: StateSpan, atMost limit: Int) throws -> [UInt64] {
        guard catchUp.states.accounts[span.address]?.code.isContract != true else { return [] }
        return try books.nonceUses.unseenNonces(of: span.address, in: span.nonces, atMost: limit)
    }

    private func bookOwnTransactions(in spans: [StateSpan]) throws {
        let hashes: [Hash] = try spans.filter { try !unseenNonces(in: $0, atMost: 1).isEmpty }.flatMap { span in
            let seen: [UInt64: Hash] = try books.nonceUses.uses(of: span.nonces, by: span.address)
            return try PaymentTable(session.store).payments(of: span.address, nonces: span.nonces, on: books.chainID)
                .filter { seen[$0.nonce] == nil }.flatMap(\.attempts).compactMap(\.hash)
        }
        for chunk in hashes.distinct.chunks(of: 1000) {
            let mined: [BlockTransaction] = try reader.minedTransactions(Array(chunk)).filter { transaction in
                guard let block = transaction.block, let cursor = cursors[transaction.listed.sender] else {
                    return false
                }
                return block >= cursor.next
            }
            try catchUp.book(reader.activities(of: mined), for: Set(mined.map(\.listed.sender)))
        }
    }

    /// From which block to ask the explorer about each address. It lags behind the chain, so it is asked again about
    /// coin that was new and unexplained when the books were last brought up to date.
    private func explorerRanges(_ spans: [StateSpan]) throws -> [Address: UInt64] {
        var firstBlocks: [Address: UInt64] = [:]
        for span in spans where try hidingCoin.contains(span.address) || isUnexplained(span) {
            firstBlocks[span.address] = cursors[span.address]?.next
        }
        let stamps: [BlockRef] = try BlockTable(books).stamps()
        for checkpoint in try CheckpointTable(books).withRemainders() where checkpoint.holding.asset == .coin {
            let address: Address = checkpoint.holding.address
            guard let cursor = cursors[address], let end = stamps.first(where: { $0.number < cursor.next }),
                checkpoint.time + 3600 > end.time
            else { continue }
            let previous: Checkpoint? = try CheckpointTable(books).checkpoint(
                of: checkpoint.holding, before: checkpoint.block)
            firstBlocks[address] = min(firstBlocks[address] ?? .max, max(cursor.first, (previous?.block ?? 0) + 1))
        }
        return firstBlocks
    }

    private func unreadBlocks(of address: Address) -> ClosedRange<UInt64> {
        min(cursors[address]?.next ?? 0, head.number)...head.number
    }

    private func isReadWhole(_ span: StateSpan) -> Bool {
        guard catchUp.options.blockScan == .asNeeded else { return catchUp.options.blockScan == .all }
        // The balances of an account with code prove nothing, so a short range is read whole.
        let isShort: Bool = unreadBlocks(of: span.address).count <= BlockScanner.shortRange
        return session.explorer == nil && hidingCoin.contains(span.address) && isShort
    }

    private func uncoveredAccounts(in spans: [StateSpan]) -> [SyncGap] {
        guard session.explorer == nil else { return [] }
        return spans.filter { hidingCoin.contains($0.address) && !isReadWhole($0) }.map(\.address).distinct.map {
            .accountWithCode($0, unreadBlocks(of: $0))
        }
    }

    /// Coin that a contract paid shows in no block. The balances before and after its block are kept, so that the
    /// remainder has its true date, and holds nothing older.
    private func dateRemainders(of spans: [StateSpan]) throws {
        for span in spans {
            let coin = BalanceKey(address: span.address, asset: .coin)
            let (block, previous): (UInt64, UInt64) = (span.end.block, span.end.block - 1)
            if try CheckpointTable(books).checkpoint(of: coin, before: block)?.block != previous,
                let before = try balance(before: span)
            {
                try CheckpointTable(books).save([coin: before], at: reader.stamp(of: previous))
            }
            guard block < head.number else { continue }
            try CheckpointTable(books).save([coin: span.end.balance], at: reader.stamp(of: block))
        }
    }

    /// The span's own start will not do, since it can be older, or stand for an opening that the node has forgotten.
    private func balance(before span: StateSpan) throws -> UInt256? {
        try unlessPruned { try session.node.ask(.pastBalance(of: span.address, at: span.first - 1)) } ?? nil
    }
}
