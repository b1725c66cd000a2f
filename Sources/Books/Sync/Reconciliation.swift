import Accounts
import Ethereum
import Failures

/// The checkpoints whose movements have all been read, each with its remainder.
struct Reconciliation {
    var checkpoints: [Checkpoint] = []
    /// Tokens whose movements overflow every sum, which must not hold up the others.
    var overflowingTokens: [Address] = []

    /// The part of a change between two known balances that the movements do not explain.
    static func remainder(from start: UInt256, to end: UInt256, moved: SignedAmount) throws -> SignedAmount {
        try SignedAmount(end).minus(SignedAmount(start)).minus(moved)
    }

    /// What is unexplained of a balance. `previous` is the balance before, which is nil for the first that we know.
    /// `booksStart` is the first block of the books, and `moved` the sum of the movements since `previous`.
    static func remainder(
        of amount: UInt256, at block: UInt64, previous: UInt256?, moved: SignedAmount, booksStart: UInt64
    ) throws -> SignedAmount {
        let rest: SignedAmount = try remainder(from: previous ?? 0, to: amount, moved: moved)
        if previous != nil { return rest }
        let isOpeningBalance: Bool = block < max(booksStart, 1)
        if isOpeningBalance { return .zero }
        // The node had forgotten the opening balance. The rest stands for it, unless it cannot have been one.
        let startsWithChain: Bool = booksStart <= 1
        return rest.isNegative || startsWithChain ? rest : .zero
    }
}

/// Checks that the movements add up to the balances.
package struct Reconciler: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    /// Works out every remainder that is due for the holdings in `amounts`. A token's is due once its logs are read.
    func reconciliation(of amounts: [BalanceKey: UInt256], upTo head: UInt64) throws -> Reconciliation {
        let cursors: [Address: Cursor] = try CursorTable(books).cursors()
        let nextLogs: [Address: UInt64] = try LogCursorTable(books).nextBlocks()
        var result = Reconciliation()
        for var checkpoint in try CheckpointTable(books).unreconciledCheckpoints(upTo: head)
        where amounts[checkpoint.holding] != nil {
            let holding: BalanceKey = checkpoint.holding
            let hasItsLogs: Bool = checkpoint.block < nextLogs[holding.address] ?? 0
            guard let cursor = cursors[holding.address], holding.asset == .coin || hasItsLogs else { continue }
            do {
                let previous: Checkpoint? = try CheckpointTable(books).checkpoint(of: holding, before: checkpoint.block)
                checkpoint.remainder = try Reconciliation.remainder(
                    of: checkpoint.amount, at: checkpoint.block, previous: previous?.amount,
                    moved: MovementTable(books).change(in: holding, after: previous?.block, upTo: checkpoint.block),
                    booksStart: cursor.first
                )
                result.checkpoints.append(checkpoint)
            } catch let failure as Failure where failure.code == .badAmount {
                guard let token = holding.asset.contract else { throw failure }
                result.overflowingTokens.append(token)
            }
        }
        return result
    }
}
