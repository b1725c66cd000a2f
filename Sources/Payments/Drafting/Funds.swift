import Ethereum
import Failures

/// What a sender has, and how much of it their open payments may still take.
struct Funds {
    private let senderState: SenderState
    private let currencies: [AssetID: Denomination]
    private let open: [Payment]

    /// Payments at the `replaced` nonces are left out, since the new ones take their place.
    init(
        _ senderState: SenderState, replacing replaced: Set<UInt64>, coin: Denomination,
        claimed: [(AssetID, Denomination?)]
    ) {
        self.senderState = senderState
        var currencies: [AssetID: Denomination] = [.coin: coin]
        for case (let asset, let denomination?) in claimed where asset != .coin { currencies[asset] = denomination }
        self.currencies = currencies
        open = senderState.payments.filter { payment in
            payment.state != .discarded && !payment.isFinal && payment.nonce >= senderState.latestNonce
                && !replaced.contains(payment.nonce)
        }
    }

    /// What is left of the coin or a token after the open payments.
    func spare(_ asset: AssetID) throws -> UInt256 { try balance(asset).minus(cost(of: open, in: asset)) ?? 0 }

    /// `purpose` completes "needs 1 ETH for …".
    func require(_ needed: UInt256, of asset: AssetID, for purpose: String) throws {
        let spare: UInt256 = try spare(asset)
        guard needed > spare else { return }
        let held: UInt256 = try cost(of: open, in: asset)
        let heldNote: String = held == 0 ? "" : ", of which open drafts may take \(text(held, asset))"
        throw Failure(
            .insufficientFunds,
            "\(senderState.sender) needs \(text(needed, asset)) for \(purpose), but has \(text(balance(asset), asset))\(heldNote)",
            next: held == 0
                ? "Add funds, or send less"
                : "Add funds, send less, or discard a draft that \(watcher: "status") lists")
    }

    /// Checks the amounts before the simulation, whose error for a lack of funds would be less clear.
    func requireAmounts(of orders: [Order]) throws {
        try require(orders.map(\.call.value).sum(), of: .coin, for: "the amount alone")
        let transfers: [Transfer] = orders.compactMap(\.transfer)
        for asset in transfers.map(\.asset).distinct where asset != .coin {
            try require(transfers.filter { $0.asset == asset }.map(\.amount).sum(), of: asset, for: "this")
        }
    }

    func requireWorstCase(of payments: [Payment]) throws {
        try require(cost(of: payments, in: .coin), of: .coin, for: "the amount and the worst-case fee")
    }

    private func balance(_ asset: AssetID) -> UInt256 { senderState.balances[asset] ?? 0 }

    /// Only one of the payments that share a nonce can be mined, so each nonce counts at its highest cost.
    private func cost(of payments: [Payment], in asset: AssetID) throws -> UInt256 {
        let costs: [(UInt64, UInt256)] = try payments.map { payment in
            guard asset != .coin else { return (payment.nonce, try payment.worstCaseCost()) }
            return (payment.nonce, payment.transfer.flatMap { $0.asset == asset ? $0.amount : nil } ?? 0)
        }
        return try Dictionary(costs, uniquingKeysWith: max).values.sum()
    }

    private func text(_ amount: UInt256, _ asset: AssetID) -> String {
        currencies[asset]?.format(amount) ?? "\(amount) units of \(asset.contract?.description ?? "")"
    }
}
