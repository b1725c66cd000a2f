import Ethereum

/// A run of a batch from a key's account, with a nonce for each row. It asks neither the node nor the store.
struct BatchPlan {
    let run: BatchRun<Payment>
    /// A nonce for each of the run's rows, and then those that get a cancel.
    let nonces: [UInt64]

    /// Takes its nonces from `plan`.
    init(
        _ payouts: [Payout], batch: String, plan: inout NoncePlan<Payment>, otherSenders: OtherSenders,
        options: DraftOptions, coin: Denomination
    ) throws {
        run = try BatchRun(
            payouts, batch: batch, state: plan.state, otherSenders: otherSenders, options: options, coin: coin)
        let rowNonces: [UInt64] = try plan.assign(earlier: run.predecessors, options: options)
        nonces = rowNonces + plan.noncesToVoid(of: run.history.own, beside: rowNonces + run.open.map(\.nonce))
    }

    /// Those of the sender's unfinished payments that the node must be asked about before the batch is planned.
    static func paymentsToRefresh(for batch: String, among unfinished: [Payment]) -> [Payment] {
        unfinished.filter { $0.belongs(to: batch) || $0.mayHaveChanged }
    }

    var gapCount: Int { nonces.count - run.rows.count }

    /// An order for each of `nonces`.
    func orders(from sender: Address) -> [Order] {
        run.rows.map(\.order) + Array(repeating: Order(voidingNonceOf: sender), count: gapCount)
    }
}
