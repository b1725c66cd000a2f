import Codecs
import Ethereum
import Review

/// Tracks how much of each budget has been spent since the last refill.
package struct Spending {
    private struct Entry {
        /// This is nil for a budget of the general rules.
        let account: Policy.Account?
        let asset: ChainAsset
        var amount: UInt256
    }

    /// Spending is unknown after a restore or a repair, and every budget then counts as spent.
    package internal(set) var isUnknown: Bool = false
    private var entries: [Entry] = []

    init(isUnknown: Bool = false) { self.isUnknown = isUnknown }

    var namesAccounts: Bool { entries.contains { $0.account != nil } }

    /// Returns nil if the limit has no budget.
    package func remaining(under limit: Policy.Limit) -> UInt256? {
        let spent: UInt256 = place(of: limit).map { entries[$0].amount } ?? 0
        return limit.budget.map { isUnknown ? 0 : $0.minus(spent) ?? 0 }
    }

    mutating func add(_ amount: UInt256, under limit: Policy.Limit) {
        if let place = place(of: limit) {
            entries[place].amount = entries[place].amount.plusOrMax(amount)
        } else if amount > 0 {
            entries.append(Entry(account: limit.account, asset: limit.asset, amount: amount))
        }
    }

    private func place(of limit: Policy.Limit) -> Int? {
        entries.firstIndex { $0.account == limit.account && $0.asset == limit.asset }
    }
}

extension Spending: JSONConvertible, JSONReadable {
    package var json: JSON {
        let spent: [JSON] = entries.map { entry in
            let rest: JSON = ["amount": entry.amount.description, "account": entry.account]
            return entry.asset.members.merging(rest.omittingNulls)
        }
        return ["unknown": isUnknown, "spent": spent]
    }

    package init(json: JSON) throws {
        isUnknown = try json.required("unknown")
        entries = try json.required("spent") { list in
            try list.elements {
                Entry(
                    account: try $0.optional("account"), asset: try ChainAsset(members: $0),
                    amount: try UInt256(parsing: $0.required("amount")))
            }
        }
    }
}
