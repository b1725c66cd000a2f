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
                INSERT OR IGNORE INTO restored_nonces SELECT chain_id, address, count, 0 FROM reached;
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
        let barred: [(Address, UInt64)] = try addresses.distinct.compactMap { address in
            try countInBackup(of: address).map { (address, $0) }
        }
        let queries: [Query<UInt64>] = barred.map { .transactionCount(of: $0.0, at: .pending) }
        return zip(barred, try ask(each: queries, doing: "Reading nonces")).filter { $0.1 < $1 }
            .map { ForgottenNonces(address: $0.0, nonces: $0.1..<$1) }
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
        try store.database.run("INSERT OR REPLACE INTO restored_nonces VALUES (?, ?, 0, 1)", network.chainID, address)
    }

    /// `count` is the sender's next nonce by the node.
    func requireNothingForgotten(by sender: Address, count: UInt64) throws {
        guard let known = try countInBackup(of: sender) else { return }
        guard known < count else { return try acknowledge(sender) }
        throw Failure(
            .restored,
            "\(sender) has used \(ForgottenNonces(address: sender, nonces: known..<count).text) since the backup "
                + "that was restored, so this may have been paid already",
            next: "See them with `coldpair-watch acknowledge \(sender)`")
    }

    /// Nil if the address is not barred. One that the backup never heard of may have paid too.
    private func countInBackup(of address: Address) throws -> UInt64? {
        guard try store.setting("restored") != nil else { return nil }
        let rows: [(count: UInt64, isAcknowledged: Bool)] = try store.database.rows(
            "SELECT count, is_acknowledged FROM restored_nonces WHERE chain_id = ? AND address = ?", network.chainID,
            address
        ) { (try $0.next(), try $0.next()) }
        return rows.first?.isAcknowledged == true ? nil : rows.first?.count ?? 0
    }
}
