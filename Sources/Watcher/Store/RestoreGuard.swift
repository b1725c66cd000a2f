import Codecs
import Ethereum
import Failures
import Node

// A backup knows nothing of later payments, so whoever trusts it may make them again. After a restore each address
// is barred from drafting, on each chain, until the person has seen the nonces that it has used since.
extension Database {
    /// Notes the nonce that each address had reached, as far as the backup knows.
    func barDrafting() throws {
        try execute(
            script: """
                CREATE TEMP TABLE reached AS SELECT chain_id, address, max(count) AS count FROM (
                    SELECT chain_id, address, count FROM nonce_counts
                    UNION ALL SELECT chain_id, sender, nonce + 1 FROM payments WHERE landed_hash IS NOT NULL
                ) GROUP BY chain_id, address;
                DELETE FROM restored_nonces WHERE is_acknowledged;
                UPDATE restored_nonces SET was_unmoved = 0;
                INSERT OR IGNORE INTO restored_nonces SELECT chain_id, address, count, 0, 0 FROM reached;
                INSERT OR REPLACE INTO settings VALUES ('restored', 'yes');
                """)
    }
}

/// The nonces that an address has used since the backup that was restored.
package struct ForgottenNonces: Sendable {
    package let address: Address
    package let nonces: Range<UInt64>

    package var text: String {
        nonces.count == 1 ? "nonce \(nonces.lowerBound)" : "nonces \(nonces.lowerBound) to \(nonces.upperBound - 1)"
    }
}

extension Watcher {
    /// What the person has yet to acknowledge. Transactions that wait in the node's pool count too.
    package func forgottenNonces(of addresses: [Address]) throws -> [ForgottenNonces] {
        let bars: [Bar] = try addresses.distinct.compactMap(bar(on:))
        let queries: [Query<UInt64>] = bars.map { .transactionCount(of: $0.address, at: .pending) }
        return try zip(bars, ask(each: queries, doing: "Reading nonces")).compactMap(forgotten(since:upTo:))
    }

    /// The transactions behind the last hundred of the nonces, where a sync has seen them or the node can find them.
    package func transactions(behind forgotten: ForgottenNonces) throws -> [(nonce: UInt64, BlockTransaction?)] {
        let nonces: Range<UInt64> = forgotten.nonces.suffix(100)
        var hashes: [UInt64: Hash] = try books.uses(of: nonces, by: forgotten.address)
        let slots: [Slot] = nonces.filter { hashes[$0] == nil }.map { Slot(sender: forgotten.address, nonce: $0) }
        for (slot, user) in try findUsers(of: slots, upTo: node.ask(.head).number) { hashes[slot.nonce] = user.hash }
        let found: [BlockTransaction?] = try node.ask(
            .all(nonces.map { hashes[$0].map(Query.blockTransaction) ?? .just(nil) }))
        return Array(zip(nonces, found))
    }

    package func acknowledge(_ address: Address) throws {
        try store.database.run(
            "INSERT OR REPLACE INTO restored_nonces VALUES (?, ?, 0, 1, 0)", network.chainID, address)
    }

    /// `count` is the sender's next nonce by the node. One that lags says that nothing has moved, so the bar stays
    /// until a payment of ours has really had the backup's next nonce.
    func requireNothingForgotten(by sender: Address, count: UInt64) throws {
        guard let bar = try bar(on: sender) else { return }
        if let forgotten = try forgotten(since: bar, upTo: count) {
            throw Failure(
                .restored,
                "\(sender) has used \(forgotten.text) since the backup that was restored, so this may have been paid "
                    + "already",
                next: "See them with `coldpair-watch acknowledge \(sender)`")
        }
        guard count <= bar.count else { return try acknowledge(sender) }
        try store.database.run(
            "INSERT OR REPLACE INTO restored_nonces VALUES (?, ?, ?, 0, 1)", network.chainID, sender, bar.count)
    }

    private func forgotten(since bar: Bar, upTo count: UInt64) throws -> ForgottenNonces? {
        guard bar.count < count else { return nil }
        let used: Range<UInt64> = bar.count..<count
        if bar.wasUnmoved {
            let drafted: [Payment] = try store.payments(on: network.chainID).filter {
                $0.sender == bar.address && used.contains($0.nonce)
            }
            let own: [UInt64] = try refresh(drafted).payments
                .filter { [.pending, .confirmed, .failed, .cancelled].contains($0.fate) }.flatMap(\.nonces)
            if Set(own).count(where: used.contains) == used.count { return nil }
        }
        return ForgottenNonces(address: bar.address, nonces: used)
    }

    /// Nil if the address is not barred. One that the backup never heard of may have paid too.
    private func bar(on address: Address) throws -> Bar? {
        guard try store.setting("restored") != nil else { return nil }
        let rows: [(bar: Bar, isAcknowledged: Bool)] = try store.database.rows(
            "SELECT count, was_unmoved, is_acknowledged FROM restored_nonces WHERE chain_id = ? AND address = ?",
            network.chainID, address
        ) { (Bar(address: address, count: try $0.next(), wasUnmoved: try $0.next()), try $0.next()) }
        guard let row = rows.first else { return Bar(address: address, count: 0, wasUnmoved: false) }
        return row.isAcknowledged ? nil : row.bar
    }
}

private struct Bar {
    let address: Address
    /// The next nonce, as far as the backup knows.
    let count: UInt64
    /// Whether a draft since the restore has found it to be the next still.
    let wasUnmoved: Bool
}
