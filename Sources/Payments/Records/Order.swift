import Accounts
import Envelope
import Ethereum

/// What a person wants done. Drafting gives it a nonce, gas and fees.
package struct Order: Settling, Sendable {
    package var call: Call
    package var claims: Claims
    package var authorizations: [SignedAuthorization] = []
    /// Whether the amount is all that the sender can spare. The call is then a plain transfer.
    var sendsAll: Bool = false
    /// The order's place in a file, such as "line 3", for messages.
    package var place: String?

    package init(_ call: Call, claims: Claims = Claims()) {
        self.call = call
        self.claims = claims
    }

    /// A nil amount sends everything.
    package init(paying amount: UInt256?, of currency: AssetInfo, to recipient: Address, claims: Claims = Claims()) {
        self.init(Transfer(recipient: recipient, asset: currency.id, amount: amount ?? 0).call, claims: claims)
        self.claims.token = currency.id == .coin ? nil : currency.denomination
        sendsAll = amount == nil
    }

    /// An order that uses up a nonce, and so voids whatever else was signed for it.
    init(voidingNonceOf sender: Address) { self.init(Call(to: sender)) }

    package var transfer: Transfer? { Transfer(call) }
    var sendsAllCoin: Bool { sendsAll && call.data.isEmpty }

    mutating func setAmount(_ amount: UInt256) {
        guard let transfer else { return }
        call = Transfer(recipient: transfer.recipient, asset: transfer.asset, amount: amount).call
    }

    func isSame(as payment: Payment) -> Bool {
        call == payment.transaction.call && authorizations == payment.transaction.authorizations
    }

    /// An order for all that can be spared has no amount yet, and repeats nothing.
    func repeats(_ payment: Payment) -> Bool { (!sendsAll && isSame(as: payment)) || sharesReference(with: payment) }
    func repeats(_ row: SafeRow) -> Bool { (!sendsAll && call == row.call) || sharesReference(with: row) }

    /// An invoice is known by its reference, also once its amount or its recipient has been corrected.
    func sharesReference(with payment: some DraftedPayment) -> Bool {
        referenceKey != nil && referenceKey == payment.referenceKey
    }

    /// Whether it may be that discarded payment with another amount.
    func mayCorrect(_ payment: some DraftedPayment) -> Bool {
        guard let transfer, payment.isDiscarded, sendsAll || call != payment.call else { return false }
        return transfer.payee == payment.transfer?.payee
    }

    /// Those of the sender's unfinished payments that the node must be asked about before this is drafted.
    func paymentsToRefresh(among unfinished: [Payment]) -> [Payment] {
        unfinished.filter { (repeats($0) || mayCorrect($0)) && $0.mayHaveChanged }
    }
}
