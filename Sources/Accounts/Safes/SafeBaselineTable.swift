import Codecs
import Database
import Ethereum
import Platform

/// A Safe's state up to which the alarm has judged every change.
package struct SafeBaseline {
    package let state: SafeState
    package var block: UInt64
    /// Since when a later change has waited for proof that it is ours, by this machine's clock.
    package var askedAt: UInt64?

    package init(state: SafeState, block: UInt64, askedAt: UInt64? = nil) {
        self.state = state
        self.block = block
        self.askedAt = askedAt
    }
}

/// The alarm's baselines of one chain's Safes. Only the start of a watch and a sync write here, so that no other look
/// at a Safe can make a change seem old.
package struct SafeBaselineTable {
    private let database: Database
    private let chainID: ChainID

    package init(_ store: Store, on chainID: ChainID) {
        database = store.database
        self.chainID = chainID
    }

    package func baseline(of safe: Address, upTo block: UInt64) throws -> SafeBaseline? {
        let sql: String = """
            SELECT state, block, asked_at FROM safe_baselines WHERE address = ? AND chain_id = ? AND block <= ?
            ORDER BY block DESC LIMIT 1
            """
        return try database.rows(sql, safe, chainID, block) {
            SafeBaseline(state: try $0.next(SafeState.init(json:)), block: try $0.next(), askedAt: try $0.next())
        }.first
    }

    /// The last block before the address was watched as a Safe.
    package func firstBlock(of safe: Address) throws -> UInt64? {
        try database.value(
            "SELECT block FROM safe_baselines WHERE address = ? AND chain_id = ? ORDER BY block LIMIT 1", safe, chainID)
    }

    /// A Safe that is added again keeps the baseline that it has.
    func startWatching(_ safe: Safe) throws {
        guard try firstBlock(of: safe.address) == nil, let state = safe.state ?? safe.creation?.firstState else {
            return
        }
        try save(SafeBaseline(state: state, block: safe.block), of: safe.address)
    }

    /// Keeps the baseline where it is while a later change is in question.
    package func hold(_ baseline: SafeBaseline, of safe: Address) throws {
        guard baseline.askedAt == nil else { return }
        try save(SafeBaseline(state: baseline.state, block: baseline.block, askedAt: Clock.now), of: safe)
    }

    /// Moves the baseline on, once every change up to the new one has been judged.
    package func advance(to baseline: SafeBaseline, of safe: Address) throws {
        try database.run(
            "UPDATE safe_baselines SET asked_at = NULL WHERE address = ? AND chain_id = ? AND asked_at IS NOT NULL",
            safe, chainID)
        try save(baseline, of: safe)
    }

    /// An address that has been removed meanwhile is left out.
    package func save(_ baseline: SafeBaseline, of safe: Address) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO safe_baselines (chain_id, address, block, state, asked_at)
            SELECT ?, address, ?, ?, ? FROM watched WHERE address = ?
            """, chainID, baseline.block, baseline.state.json, baseline.askedAt, safe)
    }
}

extension SafeCreation {
    /// The state in which this leaves the new Safe, unless its set-up runs other code.
    package var firstState: SafeState? {
        setup.map { setup in
            SafeState(
                singleton: singleton, owners: setup.owners, threshold: setup.threshold.asSafeCount, nonce: 0,
                fallbackHandler: setup.fallbackHandler == .zero ? nil : setup.fallbackHandler)
        }
    }
}
