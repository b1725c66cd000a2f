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
        try books.save(counts: nonceCounts(of: addresses, at: head.number), at: head.number)
        try checkpoint(Holding.all(of: addresses, in: store.currencies(on: network)), at: head)
    }

    /// With some earlier blocks remembered too, we can tell where a reorganisation of the head began.
    private func rememberBlocks(upTo head: BlockStamp) throws {
        // Newer blocks would hide from the next sync that ones which it has read were replaced.
        if let newest = try books.stamps().first, try node.ask(.stamp(newest.number)) != newest { return }
        let depths: [UInt64] = (Array(1...8) + [16, 32, 64]).filter { $0 <= head.number }
        let earlier: [BlockStamp?] = try node.ask(.all(depths.map { .stamp(head.number - $0) }))
        try store.database.transaction {
            for stamp in [head] + earlier.compactMap({ $0 }) { try books.remember(stamp) }
        }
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

    /// Reads the opening balances and nonces that are still missing, where the node remembers them.
    func readOpenings() throws {
        let cursors: [Address: Cursor] = try books.cursors()
        let lacking: [Holding] = try Holding.all(of: Array(cursors.keys), in: store.currencies(on: network)).filter {
            try books.checkpoint(of: $0, before: max(cursors[$0.address]?.first ?? 0, 1)) == nil
        }
        for (first, holdings) in Dictionary(grouping: lacking, by: { max(cursors[$0.address]?.first ?? 0, 1) }) {
            try ifRemembered { try node.ask(.stamp(first - 1)).map { try checkpoint(holdings, at: $0) } }
        }
        let counted: [Address: UInt64] = try books.lastCounts()
        let uncounted: [Address: UInt64] = try books.watchStarts().filter { counted[$0.key] == nil }
        for (block, group) in Dictionary(grouping: uncounted, by: \.value) {
            if try ifRemembered({ try books.save(counts: nonceCounts(of: group.map(\.key), at: block), at: block) })
                == nil
            {
                observer.warn(
                    "The node has forgotten block \(block), where the watch on \(group[0].key) began. "
                        + "A delegation that was set between then and now raises no alarm.")
            }
        }
    }

    private func checkpoint(_ holdings: [Holding], at stamp: BlockStamp) throws {
        try books.save(read(holdings, at: stamp.number).amounts, at: stamp)
    }

    /// Nil if the node refuses. It words a forgotten block in too many ways to tell that from other refusals.
    @discardableResult
    func ifRemembered<Value>(_ read: () throws -> Value) throws -> Value? {
        do {
            return try read()
        } catch let failure as Failure where failure.code == .nodeRefused {
            return nil
        }
    }
}
