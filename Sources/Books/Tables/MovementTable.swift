import Accounts
import Codecs
import Database
import Ethereum

/// The movements of the watched addresses' assets.
package struct MovementTable: BooksClient {
    let books: Books

    package init(_ books: Books) { self.books = books }

    package func save(_ movement: Movement) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO movements (chain_id, \(Movement.columns))
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """, chainID,
            movement.time, movement.block, movement.position, movement.step, movement.part, movement.address,
            movement.hash, movement.asset, movement.item, movement.sender, movement.recipient, movement.amount,
            movement.fee, movement.isSigned, movement.isFailed, movement.payment, movement.safeRow?.safeTxHash,
            movement.safeRow?.position)
    }

    /// Visits the movements one at a time, in the chain's order. Nil stands for every address.
    package func forEachMovement(
        of addresses: [Address]?, during period: Period, _ visit: (Movement) throws -> Void
    ) throws {
        let (index, condition, values): (String, String, [any Storable]) =
            switch addresses {
            case nil: ("", "", [])
            case let one? where one.count == 1: ("INDEXED BY movements_by_address", "AND address = ?", one)
            case let many?:
                (
                    "INDEXED BY movements_by_address", "AND address IN (SELECT value FROM json_each(?))",
                    [many.map(\.bytes.prefixedHex).json]
                )
            }
        let sql: String = """
            SELECT \(Movement.columns) FROM movements \(index) WHERE chain_id = ? AND time >= ? AND time < ? \(condition)
            ORDER BY time, block, position, step, part
            """
        try database.forEach(sql, [chainID, period.start, period.end] + values) { try visit(Movement($0)) }
    }

    /// The movements that can change the holding, in the blocks after `start` and up to `end`, in no fixed order.
    package func forEachMovement(
        of holding: BalanceKey, after start: UInt64?, upTo end: UInt64, _ visit: (Movement) throws -> Void
    ) throws {
        let (source, values) = Self.source(of: holding, on: chainID, after: start, upTo: end)
        try database.forEach("SELECT \(Movement.columns) FROM \(source)", values) { try visit(Movement($0)) }
    }

    func earliestTime() throws -> UInt64? {
        try database.value("SELECT min(time) FROM movements WHERE chain_id = ?", chainID)
    }

    /// The time of the movement that has `count` later ones.
    func time(ofLatest count: Int) throws -> UInt64? {
        try database.value(
            "SELECT time FROM movements WHERE chain_id = ? ORDER BY time DESC LIMIT 1 OFFSET ?", chainID, count)
    }

    /// The contracts of all that has moved.
    func tokens() throws -> [Address] {
        try database.rows(
            "SELECT DISTINCT token FROM movements INDEXED BY movements_by_token WHERE chain_id = ? AND token IS NOT NULL",
            chainID
        ) { try $0.next() }
    }

    /// The sum of the holding's movements.
    func change(in holding: BalanceKey, after start: UInt64?, upTo end: UInt64) throws -> SignedAmount {
        var sum: SignedAmount = .zero
        try forEachMovement(of: holding, after: start, upTo: end) { sum = try sum.plus($0.change(in: holding.asset)) }
        return sum
    }

    func hasMovements(after checkpoint: Checkpoint, upTo end: UInt64) throws -> Bool {
        let (source, values) = Self.source(of: checkpoint.holding, on: chainID, after: checkpoint.block, upTo: end)
        return try !database.rows("SELECT 1 FROM \(source) LIMIT 1", values) { _ in }.isEmpty
    }

    /// A fee is paid in coin, whatever asset its movement has.
    private static func source(of holding: BalanceKey, on chainID: ChainID, after start: UInt64?, upTo end: UInt64)
        -> (sql: String, values: [any Storable])
    {
        let blocks: String = "chain_id = ? AND address = ? AND block >= ? AND block <= ?"
        let values: [any Storable] = [chainID, holding.address, start.map { $0 + 1 } ?? 0, end]
        guard let token = holding.asset.contract else {
            return (
                "movements INDEXED BY movements_of_coin WHERE \(blocks) AND (token IS NULL OR fee IS NOT NULL)", values
            )
        }
        return ("movements INDEXED BY movements_by_token WHERE \(blocks) AND token = ?", values + [token])
    }
}

extension Movement {
    fileprivate static let columns: String = """
        time, block, position, step, part, address, hash, token, item, sender, recipient, amount, fee, is_signed, \
        is_failed, payment, safe_tx_hash, safe_row
        """

    fileprivate init(_ row: Row) throws {
        try self.init(
            time: row.next(), block: row.next(), position: row.next(), step: row.next(), part: row.next(),
            address: row.next(), hash: row.next(), asset: row.next(), item: row.next(), sender: row.next(),
            recipient: row.next(), amount: row.next(), fee: row.next(), isSigned: row.next(), isFailed: row.next(),
            payment: row.next())
        let safeTxHash: Hash? = try row.next()
        safeRow = try safeTxHash.map { SafeRowID(safeTxHash: $0, position: try row.next()) }
    }
}
