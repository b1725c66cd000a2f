import Codecs
import Database
import Ethereum
import Exports
import Failures

/// Which exports have yet to be compared with which chain. Until one has, its payments there are unknown, so nothing
/// is drafted on that chain: not after an interruption, and not on a network that is added later.
package struct RecoveryProgress: StoreClient {
    private static let setting: String = "recovered"

    package let store: Store

    package init(_ store: Store) { self.store = store }

    var hasBegun: Bool { get throws { try store.setting(Self.setting) != nil } }

    /// From now on every address is held as after a restore, until its nonces are accounted for.
    package func begin(_ export: WatcherExport, withCode code: CheckCode) throws {
        try store.set(RestoreHoldTable.setting, to: "yes")
        try store.set(Self.setting, to: "yes")
        for chainID in export.chainIDs {
            try database.run(
                "INSERT OR IGNORE INTO awaited_exports (chain_id, code, last_signing) VALUES (?, ?, ?)", chainID,
                code.description, export.signings(on: chainID).last)
            for batch in export.batches(on: chainID) {
                try database.run("INSERT OR IGNORE INTO awaited_batches (name, chain_id) VALUES (?, ?)", batch, chainID)
            }
        }
    }

    /// An export is awaited by its last signing on the chain, so that a newer one of that signer can take its place.
    package func finish(_ export: WatcherExport, on chainID: ChainID) throws {
        try database.transaction {
            try database.run(
                """
                DELETE FROM awaited_exports
                WHERE chain_id = ? AND (last_signing IS NULL OR last_signing IN (SELECT value FROM json_each(?)))
                """, chainID, export.signings(on: chainID).json)
            for batch in export.batches(on: chainID) {
                try database.run("DELETE FROM awaited_batches WHERE name = ? AND chain_id = ?", batch, chainID)
            }
        }
    }

    /// The refusal that stands on the chain, or nil if none does.
    package func unfinished(on chainID: ChainID) throws -> Failure? {
        let sql: String = "SELECT code FROM awaited_exports WHERE chain_id = ? ORDER BY code"
        let codes: [String] = try database.rows(sql, chainID) { try $0.next() }
        guard !codes.isEmpty else { return nil }
        return Failure(
            .restored, "the recovery is not finished on chain id \(chainID), so what was paid there is unknown",
            next: """
                Run \(watcher: "recover") again, with the export whose code is \(codes.joined(separator: " and ")), \
                or a newer one
                """)
    }

    /// Refuses a batch that was signed on a chain which is not recovered yet, since another network would pay it again.
    func refuseAwaited(_ batch: String) throws {
        let chainID: ChainID? = try database.value("SELECT chain_id FROM awaited_batches WHERE name = ?", batch)
        guard let chainID else { return }
        throw Failure(
            .restored,
            "the batch \(batch.quoted) was signed on chain id \(chainID), where the recovery is not finished",
            next: "Add that network if it is missing, and run \(watcher: "recover") again")
    }
}

extension WatcherExport {
    /// Each names one signing on the chain, and is the same in every export of the signer.
    fileprivate func signings(on chainID: ChainID) -> [String] {
        signed.filter { $0.chainID == chainID }.map { "\($0.signingHash)@\($0.time)" }
    }

    fileprivate func batches(on chainID: ChainID) -> [String] {
        signed.filter { $0.chainID == chainID }.compactMap(\.batch).distinct
    }
}
