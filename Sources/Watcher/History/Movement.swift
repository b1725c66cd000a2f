import Codecs
import Ethereum

/// One asset moving once, as one watched address saw it.
package struct Movement: Sendable {
    /// Within a transaction its own value comes first, then what contracts paid, then its logs by their index.
    enum Step {
        static let transaction: Int = -2
        static let internalPayment: Int = -1
    }

    package let time: UInt64
    package let block: UInt64
    /// The transaction's index in its block.
    let position: UInt64
    var step: Int = Step.transaction
    /// Counts the movements of one step.
    var part: Int = 0
    package let address: Address
    /// Nil for a withdrawal from the beacon chain.
    package let hash: Hash?
    package var token: Address?
    /// An NFT's id.
    package var item: UInt256?
    package let sender: Address
    package let recipient: Address
    package let amount: UInt256
    /// The transaction's fee, on one of its sender's movements.
    package var fee: UInt256?
    /// Whether the address itself sent the transaction.
    var isSigned: Bool = false
    var isFailed: Bool = false
    /// The draft behind it.
    var payment: UUID?

    package var logIndex: Int? { step >= 0 ? step : nil }
    package var counterparty: Address { sender == address ? recipient : sender }

    /// The balances that it changes: its asset's, and the coin's if it carries a fee.
    var holdings: [Holding] {
        [Holding(address: address, token: token)] + (fee == nil ? [] : [Holding(address: address, token: nil)])
    }

    func received(of asset: Address?) -> UInt256 { token == asset && item == nil && recipient == address ? amount : 0 }
    func sent(of asset: Address?) -> UInt256 { token == asset && item == nil && sender == address ? amount : 0 }
    func fee(in asset: Address?) -> UInt256 { asset == nil ? fee ?? 0 : 0 }

    func change(in asset: Address?) throws -> Net {
        try Net(received(of: asset)).minus(Net(sent(of: asset))).minus(Net(fee(in: asset)))
    }
}

extension Store {
    func save(_ movement: Movement, on chainID: UInt64) throws {
        try database.run(
            """
            INSERT OR REPLACE INTO movements (chain_id, \(Movement.columns))
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """, chainID,
            movement.time, movement.block, movement.position, movement.step, movement.part, movement.address,
            movement.hash, movement.token, movement.item, movement.sender, movement.recipient, movement.amount,
            movement.fee, movement.isSigned, movement.isFailed, movement.payment)
    }

    /// In the chain's order, one at a time. Nil stands for every address.
    func forEachMovement(
        of addresses: [Address]?, on chainID: UInt64, during period: Period, _ visit: (Movement) throws -> Void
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
}

extension Books {
    /// The movements that can change the holding, in the blocks after `start` and up to `end`, in no fixed order.
    func forEachMovement(
        of holding: Holding, after start: UInt64?, upTo end: UInt64, _ visit: (Movement) throws -> Void
    ) throws {
        let (source, values) = Self.source(of: holding, on: chainID, after: start, upTo: end)
        try database.forEach("SELECT \(Movement.columns) FROM \(source)", values) { try visit(Movement($0)) }
    }

    /// The sum of the holding's movements.
    func change(in holding: Holding, after start: UInt64?, upTo end: UInt64) throws -> Net {
        var sum: Net = .zero
        try forEachMovement(of: holding, after: start, upTo: end) { sum = try sum.plus($0.change(in: holding.token)) }
        return sum
    }

    func hasMovements(after checkpoint: Checkpoint, upTo end: UInt64) throws -> Bool {
        let (source, values) = Self.source(of: checkpoint.holding, on: chainID, after: checkpoint.block, upTo: end)
        return try !database.rows("SELECT 1 FROM \(source) LIMIT 1", values) { _ in }.isEmpty
    }

    /// A fee is paid in coin, whatever asset its movement has.
    private static func source(of holding: Holding, on chainID: UInt64, after start: UInt64?, upTo end: UInt64)
        -> (sql: String, values: [any Storable])
    {
        let blocks: String = "chain_id = ? AND address = ? AND block >= ? AND block <= ?"
        let values: [any Storable] = [chainID, holding.address, start.map { $0 + 1 } ?? 0, end]
        guard let token = holding.token else {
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
        is_failed, payment
        """

    fileprivate init(_ row: Row) throws {
        try self.init(
            time: row.next(), block: row.next(), position: row.next(), step: row.next(), part: row.next(),
            address: row.next(), hash: row.next(), token: row.next(), item: row.next(), sender: row.next(),
            recipient: row.next(), amount: row.next(), fee: row.next(), isSigned: row.next(), isFailed: row.next(),
            payment: row.next())
    }
}
