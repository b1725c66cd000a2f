import Accounts
import Codecs
import Ethereum
import Node

/// What drafting needs to know of a sender, from the node and from the store.
struct SenderState {
    let sender: Address
    let nonces: NonceState<Payment>
    let market: FeeMarket
    let chargesL1Fee: Bool
    let balances: [AssetID: UInt256]
    let code: Bytes

    /// The sender's payments that can bear on a new draft. The final past is mostly left out.
    var payments: [Payment] { nonces.payments }

    var isContract: Bool { AccountCode(code).isContract }
}

extension NoncePlan<Payment> {
    init(_ senderState: SenderState) { self.init(senderState.nonces) }
}

/// Reads a sender's state from the node and the store.
package struct SenderStateReader: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Reads the state in one HTTP request. `lastSeen` are the sender's payments as they stood before this command
    /// refreshed them, and `related` names any others that the caller's rules need.
    func senderState(_ sender: Address, tokens: [Address], lastSeen: [Payment] = [], related: [UUID] = []) throws
        -> SenderState
    {
        let currencies: [AssetID] = [.coin] + tokens.distinct.map(AssetID.token)
        // The nonce is read before the balances, so a payment mined in between is counted twice rather than missed.
        let (mined, pending, balances, market, chargesL1Fee, code) = try node.ask(
            together: .transactionCount(of: sender, at: .latest), .transactionCount(of: sender, at: .pending),
            .all(currencies.map { Query.balance(of: sender, in: $0, at: .latest) }), FeeMarket.query,
            GasPriceOracle.isPresent, .code(of: sender))
        try RestoreHolds(session).requireNothingForgotten(by: sender, count: max(mined, pending))
        let payments: [Payment] = try RelatedPayments(store).paymentsBearingOnNonces(
            of: sender, on: network.chainID, including: lastSeen.map(\.id) + related)
        return SenderState(
            sender: sender,
            nonces: NonceState(latestNonce: mined, pendingCount: pending, payments: payments, lastSeen: lastSeen),
            market: market, chargesL1Fee: chargesL1Fee,
            balances: Dictionary(uniqueKeysWithValues: zip(currencies, balances)), code: code)
    }

    /// The coin to hold back for the fees that an OP-stack chain takes outside gas. They follow L1's base fee, so the
    /// reserve allows for their tripling, as the fee cap does.
    func l1FeeReserves(for transactions: [Transaction], senderState: SenderState) throws -> [UInt256] {
        guard senderState.chargesL1Fee else { return transactions.map { _ in 0 } }
        return try session.ask(each: transactions.map(GasPriceOracle.l1Fee), doing: "Pricing L1 data").map {
            try $0.times(3)
        }
    }
}
