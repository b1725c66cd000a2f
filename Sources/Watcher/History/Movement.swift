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
            "INSERT OR REPLACE INTO movements VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", chainID,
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
            SELECT time, block, position, step, part, address, hash, token, item, sender, recipient, amount, fee,
                is_signed, is_failed, payment
            FROM movements \(index) WHERE chain_id = ? AND time >= ? AND time < ? \(condition)
            ORDER BY time, block, position, step, part
            """
        try database.forEach(sql, [chainID, period.start, period.end] + values) { row in
            try visit(
                Movement(
                    time: row.next(), block: row.next(), position: row.next(), step: row.next(), part: row.next(),
                    address: row.next(), hash: row.next(), token: row.next(), item: row.next(), sender: row.next(),
                    recipient: row.next(), amount: row.next(), fee: row.next(), isSigned: row.next(),
                    isFailed: row.next(), payment: row.next()))
        }
    }
}
