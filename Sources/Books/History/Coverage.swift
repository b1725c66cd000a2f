import Accounts
import Codecs
import Ethereum
import Node

/// The blocks that have been read.
package struct Coverage: Hashable, Sendable {
    package let first: UInt64
    /// The time of the block before the first, where the node still had its balances.
    package let since: UInt64?
    package let last: UInt64
    package let until: UInt64
    /// The first block whose logs a node has withheld, if any still are unread.
    package let firstWithheld: UInt64?
}

/// Tells how far the books reach.
package struct CoverageReader: BooksClient {
    let books: Books
    private let cursors: [Address: Cursor]
    private let stamps: [BlockRef]
    private let withheld: [Address: UInt64]

    package init(_ books: Books) throws {
        self.books = books
        cursors = try CursorTable(books).completeCursors()
        stamps = try BlockTable(books).stamps()
        withheld = try LogCursorTable(books).firstWithheld()
    }

    /// The blocks that the books of all the accounts cover, or nil if one has never been synced.
    package func coverage(of accounts: [Account]) throws -> Coverage? {
        let read: [(address: Address, cursor: Cursor)] = accounts.compactMap { account in
            cursors[account.address].map { (account.address, $0) }
        }
        guard read.count == accounts.count, let latest = read.max(by: { $0.cursor.first < $1.cursor.first }),
            let next = read.map(\.cursor.next).min(), let last = stamps.first(where: { $0.number < next })
        else { return nil }
        let first: UInt64 = latest.cursor.first
        let opening: Checkpoint? = try CheckpointTable(books).checkpoint(
            of: BalanceKey(address: latest.address, asset: .coin), before: first)
        return Coverage(
            first: first, since: opening?.time, last: last.number, until: last.time,
            firstWithheld: accounts.compactMap { withheld[$0.address] }.min())
    }

    package func byWallet(_ accounts: [Account]) throws -> [(wallet: String, coverage: Coverage?)] {
        let wallets: [String: [Account]] = Dictionary(grouping: accounts, by: \.wallet)
        return try accounts.map(\.wallet).distinct.map { ($0, try coverage(of: wallets[$0] ?? [])) }
    }
}
