import Ethereum
import Failures

/// What a sender has, and how much of it their open payments may still take.
struct Funds {
    private let senderState: SenderState
    private let currencies: [Address?: Denomination]
    private let open: [Payment]

    /// Payments at the `replaced` nonces are left out, since the new ones take their place.
    init(
        _ senderState: SenderState, replacing replaced: Set<UInt64>, coin: Denomination,
        claimed: [(Address?, Denomination?)]
    ) {
        self.senderState = senderState
        var currencies: [Address?: Denomination] = [nil: coin]
        for case (let token?, let denomination?) in claimed { currencies[token] = denomination }
        self.currencies = currencies
        open = senderState.payments.filter { payment in
            payment.state != .discarded && !payment.isFinal && payment.nonce >= senderState.latestNonce
                && !replaced.contains(payment.nonce)
        }
    }

    /// What is left of the coin or a token after the open payments.
    func spare(_ token: Address?) throws -> UInt256 { try balance(token).minus(cost(of: open, in: token)) ?? 0 }

    /// `purpose` completes "needs 1 ETH for …".
    func require(_ needed: UInt256, of token: Address?, for purpose: String) throws {
        let spare: UInt256 = try spare(token)
        guard needed > spare else { return }
        let held: UInt256 = try cost(of: open, in: token)
        let heldNote: String = held == 0 ? "" : ", of which open drafts may take \(text(held, token))"
        throw Failure(
            .insufficientFunds,
            "\(senderState.sender) needs \(text(needed, token)) for \(purpose), but has \(text(balance(token), token))\(heldNote)",
            next: held == 0
                ? "Add funds, or send less"
                : "Add funds, send less, or discard a draft that \(watcher: "status") lists")
    }

    /// Checks the amounts before the simulation, whose error for a lack of funds would be less clear.
    func requireAmounts(of orders: [Order]) throws {
        try require(orders.map(\.call.value).sum(), of: nil, for: "the amount alone")
        let transfers: [Transfer] = orders.compactMap(\.transfer)
        for token in transfers.compactMap(\.token).distinct {
            try require(transfers.filter { $0.token == token }.map(\.amount).sum(), of: token, for: "this")
        }
    }

    func requireWorstCase(of payments: [Payment]) throws {
        try require(cost(of: payments, in: nil), of: nil, for: "the amount and the worst-case fee")
    }

    private func balance(_ token: Address?) -> UInt256 { senderState.balances[token] ?? 0 }

    /// Only one of the payments that share a nonce can be mined, so each nonce counts at its highest cost.
    private func cost(of payments: [Payment], in token: Address?) throws -> UInt256 {
        let costs: [(UInt64, UInt256)] = try payments.map { payment in
            guard let token else { return (payment.nonce, try payment.worstCaseCost()) }
            return (payment.nonce, payment.transfer.flatMap { $0.token == token ? $0.amount : nil } ?? 0)
        }
        return try Dictionary(costs, uniquingKeysWith: max).values.sum()
    }

    private func text(_ amount: UInt256, _ token: Address?) -> String {
        currencies[token]?.format(amount) ?? "\(amount) units of \(token?.description ?? "")"
    }
}
