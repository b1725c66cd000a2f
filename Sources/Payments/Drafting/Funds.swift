import Ethereum
import Failures

/// What a sender has, and how much of it their open payments may still take.
struct Funds {
    private let sender: Address
    private let balances: [AssetID: UInt256]
    private let currencies: [AssetID: Denomination]
    private let held: [AssetID: UInt256]

    /// Payments at the `replaced` nonces are left out, since the new ones take their place.
    init<Record: DraftedPayment>(
        of sender: Address, balances: [AssetID: UInt256], nonces: NonceState<Record>, replacing replaced: Set<UInt64>,
        coin: Denomination, claimed: [(AssetID, Denomination?)]
    ) throws {
        self.sender = sender
        self.balances = balances
        var currencies: [AssetID: Denomination] = [.coin: coin]
        for case (let asset, let denomination?) in claimed where asset != .coin { currencies[asset] = denomination }
        self.currencies = currencies
        let open: [Record] = nonces.payments.filter { payment in
            payment.state != .discarded && !payment.isFinal && payment.nonce >= nonces.latestNonce
                && !replaced.contains(payment.nonce)
        }
        held = try Dictionary(uniqueKeysWithValues: balances.keys.map { ($0, try Self.cost(of: open, in: $0)) })
    }

    /// What is left of the coin or a token after the open payments.
    func spare(_ asset: AssetID) -> UInt256 { balance(asset).minus(held[asset] ?? 0) ?? 0 }

    /// The order, with the spare amount if it is to send everything.
    func settingAmount(of order: Order) throws -> Order {
        guard order.sendsAll else { return order }
        try require(1, of: order.transfer?.asset ?? .coin, for: "anything to be sent")
        var order: Order = order
        order.setAmount(spare(order.transfer?.asset ?? .coin))
        return order
    }

    /// Says what each order to send everything leaves behind for the open payments.
    func notesOnWhatIsKeptBack(from orders: [Order]) -> [String] {
        orders.filter(\.sendsAll).map { $0.transfer?.asset ?? .coin }.compactMap { asset in
            guard let kept = held[asset], kept > 0 else { return nil }
            return "`max` leaves \(text(kept, asset)) behind, which open drafts may still take. `status` lists them."
        }
    }

    /// `purpose` completes "needs 1 ETH for …".
    func require(_ needed: UInt256, of asset: AssetID, for purpose: String) throws {
        guard needed > spare(asset) else { return }
        let held: UInt256 = held[asset] ?? 0
        let heldNote: String = held == 0 ? "" : ", of which open drafts may take \(text(held, asset))"
        throw Failure(
            .insufficientFunds,
            "\(sender) needs \(text(needed, asset)) for \(purpose), but has \(text(balance(asset), asset))\(heldNote)",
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
        try require(Self.cost(of: payments, in: .coin), of: .coin, for: "the amount and the worst-case fee")
    }

    private func balance(_ asset: AssetID) -> UInt256 { balances[asset] ?? 0 }

    /// Only one of the drafts that share a nonce can be mined, so each nonce counts at its highest cost.
    private static func cost<Record: DraftedPayment>(of payments: [Record], in asset: AssetID) throws -> UInt256 {
        func cost(of payment: Record) throws -> UInt256 {
            guard asset != .coin else { return try payment.worstCaseCost() }
            return payment.transfer.flatMap { $0.asset == asset ? $0.amount : nil } ?? 0
        }

        let drafts: [(UInt64, UInt256)] = try Dictionary(grouping: payments, by: \.id).values.map { rows in
            (rows[0].nonce, try rows.map(cost).sum())
        }
        return try Dictionary(drafts, uniquingKeysWith: max).values.sum()
    }

    private func text(_ amount: UInt256, _ asset: AssetID) -> String {
        currencies[asset]?.format(amount) ?? "\(amount) units of \(asset.contract?.description ?? "")"
    }
}
