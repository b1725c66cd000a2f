import Envelope
import Ethereum

/// One payment that the journal records. It was signed, which does not prove that it was mined.
package struct PastPayment: Sendable {
    /// The payments that one confirmation signed for one account make a run.
    struct Run: Hashable {
        let time: UInt64
        let account: Address
    }

    /// Seconds since 1970, by the signer's clock.
    package let time: UInt64
    package let transfer: Transfer
    /// This is what its request claimed at the time.
    package let claims: PayoutClaims
    let chainID: ChainID?
    let paymentKey: NonceKey?
    let run: Run

    /// Gives nil unless the outflow pays somebody an amount.
    package init?(_ outflow: Outflow, of signing: PastRequest, claims: PayoutClaims, at time: UInt64) {
        guard let transfer = outflow.transfer, transfer.amount > 0 else { return nil }
        self.time = time
        self.transfer = transfer
        self.claims = claims
        chainID = outflow.asset.chainID
        paymentKey = signing.paymentKey
        run = Run(time: time, account: outflow.from ?? signing.from)
    }
}
