import Codecs
import Ethereum
import Review

/// Tracks how much of each budget has been spent since the last refill.
package struct Spending {
    /// Spending is unknown after a restore or a repair, and every budget then counts as spent.
    package internal(set) var isUnknown: Bool = false
    private var amounts: [(asset: ChainAsset, amount: UInt256)] = []

    init(isUnknown: Bool = false) { self.isUnknown = isUnknown }

    /// Returns nil if the limit has no budget.
    package func remaining(under limit: Policy.Limit) -> UInt256? {
        let spent: UInt256 = amounts.first { $0.asset == limit.asset }?.amount ?? 0
        return limit.budget.map { isUnknown ? 0 : $0.minus(spent) ?? 0 }
    }

    mutating func add(_ amount: UInt256, of asset: ChainAsset) {
        if let place = amounts.firstIndex(where: { $0.asset == asset }) {
            amounts[place].amount = amounts[place].amount.plusOrMax(amount)
        } else {
            amounts.append((asset, amount))
        }
    }
}

extension Spending: JSONConvertible, JSONReadable {
    package var json: JSON {
        ["unknown": isUnknown, "spent": amounts.map { $0.members.merging(["amount": $1.description]) }]
    }

    package init(json: JSON) throws {
        isUnknown = try json.required("unknown")
        amounts = try json.required("spent") { list in
            try list.elements { (try ChainAsset(members: $0), try UInt256(parsing: $0.required("amount"))) }
        }
    }
}
