import Accounts

/// A sum of values. One blank among them makes it blank, since a part could pass for the whole.
package struct ValueSum: Sendable {
    package private(set) var total: Value?

    package init(in currency: Currency) { total = .zero(in: currency) }

    /// `amount` is what was valued. Nothing is worth nothing, whether or not it has a price.
    package mutating func add(_ value: Value?, of amount: SignedAmount) throws {
        guard amount != .zero else { return }
        total = try value.flatMap { try total?.plus($0) }
    }
}
