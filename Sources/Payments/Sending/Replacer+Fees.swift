import Ethereum
import Failures

/// The fees that a replacement must outbid.
struct ReplacementFees {
    /// The highest cap and the highest tip of all that may have been signed at the nonce.
    private let highest: Transaction.Fees
    /// The fees of the transaction that the pool may hold.
    private let pooled: Transaction.Fees

    /// `rival` is another wallet's transaction at the nonce. Unsigned replacements do not count, so asking twice gives
    /// the same request.
    init(of payment: Payment, rival: Transaction.Fees?) {
        let mayBeSigned = payment.attempts.filter { $0.signature != nil || !$0.isReplacement }
        let own = mayBeSigned.filter { !$0.isCancel || $0.isChosen }.map(\.transaction.fees)
        let all = own + (rival.map { [$0] } ?? [])
        highest = Transaction.Fees(cap: all.map(\.cap).max() ?? 0, tip: all.map(\.tip).max() ?? 0)
        pooled = rival ?? payment.current?.transaction.fees ?? highest
    }

    init(rival: Transaction.Fees) {
        highest = rival
        pooled = rival
    }

    /// The market's fees, or more if outbidding takes more. Fees that the person has set are used if a node takes them.
    func outbid(going: Transaction.Fees, isCancel: Bool, isLegacy: Bool, options: DraftOptions) throws
        -> Transaction.Fees
    {
        let raised = try isCancel ? highest.raisedToReplace() : highest.bumped()
        let tip: UInt256 = options.tip ?? max(raised.tip, going.tip)
        let cap: UInt256 = options.feeCap ?? options.gasPrice ?? max(raised.cap, going.cap, tip)
        let fees = Transaction.Fees(cap: cap, tip: isLegacy ? cap : min(tip, cap))
        guard fees.canReplace(pooled) else {
            let gwei = Denomination.gwei
            throw Failure(
                .usage,
                "no node would take that in place of a cap of \(gwei.format(pooled.cap)) and a tip of \(gwei.format(pooled.tip))",
                next: "Raise both by a tenth at least, or leave the fee options out")
        }
        return fees
    }
}

extension Replacer {
    func fees(
        outbidding rivals: ReplacementFees, isCancel: Bool, isLegacy: Bool, in market: FeeMarket, options: DraftOptions
    )
        throws -> Transaction.Fees
    {
        var usual = DraftOptions()
        usual.isLegacy = isLegacy
        let going = try market.terms(on: network, options: usual).fees
        return try rivals.outbid(going: going, isCancel: isCancel, isLegacy: isLegacy, options: options)
    }
}
