/// Payments as they stand now, and the chain as it was seen.
package struct PaymentStatuses {
    package var payments: [Payment]
    /// The view is nil if there was nothing to ask the node.
    let view: ChainView?

    package init(stored payments: [Payment]) { self.init(payments: payments, view: nil) }

    init(payments: [Payment], view: ChainView?) {
        self.payments = payments
        self.view = view
    }
}
