import Ethereum

/// A gas limit, and how far it can be cut.
struct GasRoom {
    let least: UInt64
    let limit: UInt64
    let price: UInt256

    init(least: UInt64, limit: UInt64, price: UInt256) {
        self.least = min(least, limit)
        self.limit = limit
        self.price = price
    }
}

extension [GasRoom] {
    /// The limits, cut so that their worst-case fees stay within `budget`. What the least limits leave of it is shared
    /// evenly. Nil if even those cost more.
    func limits(within budget: UInt256) throws -> [UInt64]? {
        guard try map({ try $0.price.times($0.limit) }).sum() > budget else { return map(\.limit) }
        guard let surplus = try budget.minus(map { try $0.price.times($0.least) }.sum()) else { return nil }
        let sharers: Int = count { $0.least < $0.limit }
        let share: UInt256 = surplus.divided(by: UInt64(Swift.max(sharers, 1))).quotient
        return try map { room in
            let need = GasNeed(required: room.least, wanted: room.limit, ceiling: room.limit, isRaisedByFork: false)
            return need.limit(atPrice: room.price, budget: try room.price.times(room.least).plus(share))
        }
    }
}
