import Codecs
import Ethereum
import Failures
import Node

// An address is watched from the block that was the latest when it was added. What came before is no alarm.
extension Books {
    /// For each address, the last block before it was watched.
    func watchStarts() throws -> [Address: UInt64] {
        Dictionary(
            keepingFirst: try database.rows("SELECT address, block FROM watch_starts WHERE chain_id = ?", chainID) {
                (try $0.next(), try $0.next())
            })
    }

    func startWatching(_ addresses: [Address], after block: UInt64) throws {
        try database.transaction {
            for address in addresses {
                try database.run("INSERT OR IGNORE INTO watch_starts VALUES (?, ?, ?)", chainID, address, block)
                try database.run("INSERT OR IGNORE INTO cursors VALUES (?1, ?2, ?3, ?3)", chainID, address, block + 1)
            }
        }
    }

    /// The clock then tells where those watches began.
    func forgetStartsAndBlocks(after block: UInt64) throws {
        try database.transaction {
            try database.run(
                """
                DELETE FROM cursors WHERE chain_id = ?1
                AND address IN (SELECT address FROM watch_starts WHERE chain_id = ?1 AND block > ?2)
                """, chainID, block)
            try database.run(
                """
                DELETE FROM log_cursors WHERE chain_id = ?1
                AND address IN (SELECT address FROM watch_starts WHERE chain_id = ?1 AND block > ?2)
                """, chainID, block)
            try database.run("DELETE FROM watch_starts WHERE chain_id = ? AND block > ?", chainID, block)
            try undo(after: block)
        }
    }

    /// The addresses with no start on this chain, by the time when they were added.
    fileprivate func unstarted() throws -> [UInt64: [Address]] {
        let rows: [(time: UInt64, address: Address)] = try database.rows(
            """
            SELECT added_at, address FROM watched
            WHERE NOT EXISTS (SELECT 1 FROM watch_starts WHERE address = watched.address AND chain_id = ?)
            """, chainID
        ) { (try $0.next(), try $0.next()) }
        return Dictionary(grouping: rows, by: \.time).mapValues { $0.map(\.address) }
    }
}

extension Store {
    /// An address that the gap scan finds has been its wallet's all along, so its books and its watch start with the
    /// wallet's first address, on every chain.
    func backdate(_ address: Address, to first: Address) throws {
        for sql in [
            "UPDATE watched SET added_at = min(added_at, (SELECT added_at FROM watched WHERE address = ?2)) "
                + "WHERE address = ?1",
            "INSERT OR IGNORE INTO watch_starts SELECT chain_id, ?1, block FROM watch_starts WHERE address = ?2",
            "INSERT OR IGNORE INTO cursors SELECT chain_id, ?1, first_block, first_block FROM cursors WHERE address = ?2",
        ] {
            try database.run(sql, address, first)
        }
    }
}

extension Watcher {
    /// Starts the watch on those of the addresses that were added at `time` or later and have no start yet. Only
    /// `readingState` shows them to the node, for their opening balances and nonces.
    package func startWatch(ofAddedSince time: UInt64, readingState: Bool) throws {
        let addresses: [Address] = try books.unstarted().filter { $0.key >= time }.flatMap(\.value)
        guard !addresses.isEmpty else { return }
        let head: BlockStamp = try node.ask(.head)
        try rememberBlocks(upTo: head)
        try books.startWatching(addresses, after: head.number)
        guard readingState else { return }
        try books.saveChanged(accounts(addresses, at: head.number), at: head.number)
        try checkpoint(Holding.all(of: addresses, in: store.currencies(on: network)), at: head)
    }

    /// Notes what the watched addresses hold of new tokens. A later fall is then seen even if the node has no logs, and
    /// has forgotten this block's state by the next sync.
    package func startWatch(ofTokens tokens: [Address]) throws {
        let addresses: [Address] = Array(try books.watchStarts().keys)
        guard !addresses.isEmpty else { return }
        let head: BlockStamp = try node.ask(.head)
        let unread: [Holding] = try addresses.flatMap { address in tokens.map { Holding(address: address, token: $0) } }
            .filter { try books.checkpoint(of: $0, before: head.number + 1) == nil }
        guard try !unread.isEmpty && rememberBlocks(upTo: head) else { return }
        try checkpoint(unread, at: head)
        try readOpenings(isThorough: true)
    }

    /// With some earlier blocks remembered too, we can tell where a reorganisation of the head began. Returns
    /// false if one is due to be undone.
    @discardableResult
    private func rememberBlocks(upTo head: BlockStamp) throws -> Bool {
        // Newer blocks would hide from the next sync that ones which it has read were replaced.
        if let newest = try books.stamps().first, try node.ask(.stamp(newest.number)) != newest { return false }
        let depths: [UInt64] = (Array(1...8) + [16, 32, 64]).filter { $0 <= head.number }
        let earlier: [BlockStamp?] = try node.ask(.all(depths.map { .stamp(head.number - $0) }))
        try store.database.transaction {
            for stamp in [head] + earlier.compactMap({ $0 }) { try books.remember(stamp) }
        }
        return true
    }

    /// Where no node was at hand when an address was added, the blocks' times tell where that was.
    func startLateWatches(upTo head: BlockStamp) throws {
        for (time, addresses) in try books.unstarted() {
            var (low, high): (UInt64, UInt64) = (0, head.number)
            while low < high {
                let middle: UInt64 = (low + high + 1) / 2
                // A block that the node has pruned is an old one.
                let isEarlier: Bool = try ifRemembered { try node.ask(.stamp(middle))?.time ?? 0 < time } ?? true
                (low, high) = isEarlier ? (middle, high) : (low, middle - 1)
            }
            try rememberBlocks(upTo: head)
            try books.startWatching(addresses, after: low)
        }
    }

    /// Reads the opening balances that are still missing, where the node remembers them. Unless `isThorough`, it
    /// asks only for the books of addresses that are about to begin.
    func readOpenings(isThorough: Bool) throws {
        let cursors: [Address: Cursor] = try books.cursors().filter { isThorough || $1.next == $1.first }
        let firstBlocks: [Address: UInt64] = cursors.mapValues { max($0.first, 1) }
        let lacking: [Holding] = try Holding.all(of: Array(cursors.keys), in: store.currencies(on: network)).filter {
            try books.checkpoint(of: $0, before: firstBlocks[$0.address] ?? 1) == nil
        }
        for (first, holdings) in Dictionary(grouping: lacking, by: { firstBlocks[$0.address] ?? 1 }) {
            try ifRemembered { try node.ask(.stamp(first - 1)).map { try checkpoint(holdings, at: $0) } }
        }
    }

    private func checkpoint(_ holdings: [Holding], at stamp: BlockStamp) throws {
        try books.save(read(holdings, at: stamp.number).amounts, at: stamp)
    }
}
