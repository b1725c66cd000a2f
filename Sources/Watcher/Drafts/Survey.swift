import Ethereum
import Node

/// How a sender stands, by the node and by the store.
struct Survey {
    let sender: Address
    /// The nonce that the next block can take.
    let minedCount: UInt64
    /// The same, with the node's pool counted.
    let pendingCount: UInt64
    let market: FeeMarket
    let hasSurcharge: Bool
    /// By token, with nil for the coin.
    let balances: [Address?: UInt256]
    /// Every sender's on this chain.
    let allPayments: [Payment]

    var payments: [Payment] { allPayments.filter { $0.sender == sender } }
}

extension Watcher {
    /// One HTTP request.
    func survey(_ sender: Address, tokens: [Address]) throws -> Survey {
        let currencies: [Address?] = [nil] + tokens.distinct
        // The count is read before the balances. A payment that is mined between them then counts twice, never not at all.
        let (mined, pending, balances, market, hasSurcharge) = try node.ask(
            together: .transactionCount(of: sender, at: .latest), .transactionCount(of: sender, at: .pending),
            .all(currencies.map { Query.balance(of: sender, in: $0, at: .latest) }), FeeMarket.query,
            GasPriceOracle.isPresent)
        try requireNothingForgotten(by: sender, count: max(mined, pending))
        return Survey(
            sender: sender, minedCount: mined, pendingCount: max(mined, pending), market: market,
            hasSurcharge: hasSurcharge,
            balances: Dictionary(uniqueKeysWithValues: zip(currencies, balances)),
            allPayments: try store.payments(on: network.chainID))
    }

    /// What to hold back for the fees that an OP-stack chain takes outside gas. They follow L1's base fee, so they
    /// get the room to triple that gas gets.
    func surcharges(for transactions: [Transaction], survey: Survey) throws -> [UInt256] {
        guard survey.hasSurcharge else { return transactions.map { _ in 0 } }
        return try ask(each: transactions.map(GasPriceOracle.surcharge), doing: "Pricing L1 data").map {
            try $0.times(3)
        }
    }
}
