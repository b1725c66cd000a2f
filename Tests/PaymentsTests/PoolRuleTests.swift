import Envelope
import Ethereum
import Testing

@testable import Payments

private let alice = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")

private struct Unpooled: Sendable {
    let nonce: UInt64
    let pending: UInt64
    var isDelegated: Bool = false
    let obstacle: PoolObstacle
}

/// In each row the sender has five transactions mined.
private let unpooled: [Unpooled] = [
    Unpooled(nonce: 5, pending: 5, obstacle: .noRoom),
    Unpooled(nonce: 7, pending: 7, obstacle: .noRoom),
    Unpooled(nonce: 5, pending: 4, obstacle: .noRoom),
    Unpooled(nonce: 80, pending: 6, obstacle: .nonceGap(missing: 6)),
    Unpooled(nonce: 6, pending: 6, isDelegated: true, obstacle: .oneAtATime),
    Unpooled(nonce: 5, pending: 5, isDelegated: true, obstacle: .noRoom),
]

@Test(arguments: unpooled)
private func theCountsSayWhyATransactionWasNotPooled(_ row: Unpooled) {
    #expect(
        PoolObstacle(nonce: row.nonce, mined: 5, pending: row.pending, isDelegated: row.isDelegated) == row.obstacle)
}

private struct Pool: Sendable {
    let pending: UInt64
    /// The states of our payments at the nonces from 5 on.
    let own: [Payment.State]
    let foreign: UInt64?
}

private let pools: [Pool] = [
    Pool(pending: 5, own: [], foreign: nil),
    Pool(pending: 4, own: [], foreign: nil),
    Pool(pending: 6, own: [], foreign: 5),
    Pool(pending: 7, own: [.pending, .pending], foreign: nil),
    Pool(pending: 7, own: [.pending], foreign: 6),
    Pool(pending: 7, own: [.dropped, .pending], foreign: 5),
    Pool(pending: 6, own: [.unsigned], foreign: 5),
]

@Test(arguments: pools)
private func aPooledNonceThatWeDidNotSendIsForeign(_ row: Pool) {
    let payments: [Payment] = row.own.enumerated().map { offset, state in
        let transaction = Transaction(
            kind: .feeMarket, chainID: 1, nonce: 5 + UInt64(offset), call: Call(to: alice), gas: 21_000,
            fees: Transaction.Fees(gasPrice: 1))
        let attempts = [Attempt(transaction, from: alice)]
        return Payment(
            chainID: 1, sender: alice, keyHint: KeyHint(), claims: Claims(), attempts: attempts,
            status: ChainStatus(state))
    }
    #expect(ForeignTransaction.firstNonce(among: 5..<max(5, row.pending), beside: payments) == row.foreign)
}
