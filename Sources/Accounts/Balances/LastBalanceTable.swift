import Codecs
import Database
import Ethereum
import Platform

/// The balances as they were last read, to show when no node answers.
package struct LastBalanceTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The result is nil unless each balance has been read at some time. The alarm's check rewrites only the balances
    /// that have changed, so each is at least as new as that check.
    package func lastKnownBalances(of accounts: [Account], on network: Network) throws -> BalanceSnapshot? {
        let wanted = Set(BalanceKey.all(of: accounts.map(\.address), in: try TokenTable(store).currencies(on: network)))
        let rows: [(holding: BalanceKey, amount: UInt256, block: UInt64, time: UInt64)] = try database.rows(
            """
            SELECT address, token, amount, max(last_balances.block, coalesce(alarm_checks.block, 0)),
                max(read_at, coalesce(checked_at, 0))
            FROM last_balances LEFT JOIN alarm_checks USING (chain_id) WHERE chain_id = ?
            """, network.chainID
        ) { (try BalanceKey($0), try $0.next(), try $0.next(), try $0.next()) }.filter { wanted.contains($0.holding) }
        guard rows.count == wanted.count, let oldest = rows.min(by: { $0.time < $1.time }) else { return nil }
        return try BalanceSnapshot(
            of: accounts, on: network, in: store, block: oldest.block,
            amounts: Dictionary(keepingFirst: rows.map { ($0.holding, $0.amount) }),
            ageSeconds: max(Clock.now, oldest.time) - oldest.time)
    }

    package func saveLastKnown(
        _ amounts: [BalanceKey: UInt256], at block: UInt64, on chainID: ChainID, ifChanged: Bool = false
    )
        throws
    {
        let now: UInt64 = Clock.now
        try database.transaction {
            for (holding, amount) in amounts {
                try database.run(
                    """
                    INSERT INTO last_balances (chain_id, address, token, block, read_at, amount)
                    VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                    ON CONFLICT DO UPDATE SET block = ?4, read_at = ?5, amount = ?6 WHERE amount <> ?6 OR NOT ?7
                    """, chainID, holding.address, holding.tokenKey, block, now, amount, ifChanged)
            }
        }
    }

    package func forgetLastKnown(of token: Address, on chainID: ChainID) throws {
        try database.run("DELETE FROM last_balances WHERE chain_id = ? AND token = ?", chainID, token)
    }
}
