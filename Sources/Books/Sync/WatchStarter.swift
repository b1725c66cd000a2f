import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Notes where the watch on an address or a token begins, and what it held then.
package struct WatchStarter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Starts the watch on those of the addresses that were added at `time` or later and have no start yet. Only
    /// `readingState` shows them to the node, for their opening balances and nonces.
    package func startWatch(ofAddedSince time: UInt64, readingState: Bool) throws {
        let addresses: [Address] = try WatchStartTable(books).unstarted().filter { $0.key >= time }.flatMap(\.value)
        guard !addresses.isEmpty else { return }
        let head: BlockRef = try node.ask(.head)
        try rememberBlocks(upTo: head)
        try WatchStartTable(books).startWatching(addresses, after: head.number)
        guard readingState else { return }
        try AccountStateTable(books).saveChanged(
            AccountStateReader(session).accounts(addresses, at: head.number), at: head.number)
        try checkpoint(BalanceKey.all(of: addresses, in: TokenTable(store).currencies(on: network)), at: head)
    }

    /// Notes what the watched addresses hold of new tokens. A later fall is then seen even if the node has no logs, and
    /// has forgotten this block's state by the next sync.
    package func startWatch(ofTokens tokens: [Address]) throws {
        let addresses: [Address] = Array(try WatchStartTable(books).watchStarts().keys)
        guard !addresses.isEmpty else { return }
        let head: BlockRef = try node.ask(.head)
        let keys: [BalanceKey] = addresses.flatMap { address in
            tokens.map { BalanceKey(address: address, asset: .token($0)) }
        }
        guard try rememberBlocks(upTo: head) else { return }
        try checkpoint(keys, at: head)
        try readOpenings(isThorough: true)
    }

    /// With some earlier blocks remembered too, we can tell where a reorganisation of the head began. Returns
    /// false if one is due to be undone.
    @discardableResult
    func rememberBlocks(upTo head: BlockRef) throws -> Bool {
        // Newer blocks would hide from the next sync that ones which it has read were replaced.
        if let newest = try BlockTable(books).stamps().first, try node.ask(.stamp(newest.number)) != newest {
            return false
        }
        let depths: [UInt64] = (Array(1...8) + [16, 32, 64]).filter { $0 <= head.number }
        let earlier: [BlockRef?] = try node.ask(.all(depths.map { .stamp(head.number - $0) }))
        try store.database.transaction {
            for stamp in [head] + earlier.compactMap({ $0 }) { try BlockTable(books).remember(stamp) }
        }
        return true
    }

    /// Where no node was at hand when an address was added, the blocks' times tell where that was.
    package func startLateWatches(upTo head: BlockRef) throws {
        for (time, addresses) in try WatchStartTable(books).unstarted() {
            let start: UInt64 = try BlockSearch(session).lastBlock(before: time, upTo: head)
            try rememberBlocks(upTo: head)
            try WatchStartTable(books).startWatching(addresses, after: start)
        }
    }

    /// Reads the opening balances that are still missing, where the node remembers them. Unless `isThorough`, it
    /// asks only for the books of addresses that are about to begin.
    package func readOpenings(isThorough: Bool) throws {
        let cursors: [Address: Cursor] = try CursorTable(books).cursors().filter { isThorough || $1.next == $1.first }
        let firstBlocks: [Address: UInt64] = cursors.mapValues { max($0.first, 1) }
        let lacking: [BalanceKey] = try BalanceKey.all(
            of: Array(cursors.keys), in: TokenTable(store).currencies(on: network)
        ).filter {
            try CheckpointTable(books).checkpoint(of: $0, before: firstBlocks[$0.address] ?? 1) == nil
        }
        for (first, holdings) in Dictionary(grouping: lacking, by: { firstBlocks[$0.address] ?? 1 }) {
            try unlessPruned { try node.ask(.stamp(first - 1)).map { try checkpoint(holdings, at: $0) } }
        }
    }

    private func checkpoint(_ holdings: [BalanceKey], at stamp: BlockRef) throws {
        try CheckpointTable(books).save(BalanceReader(session).read(holdings, at: stamp.number).amounts, at: stamp)
    }
}
