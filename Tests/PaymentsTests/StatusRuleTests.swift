import Envelope
import Ethereum
import Testing

@testable import Payments

private let alice = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let bob = Address(constant: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8")
private let carol = Address(constant: "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC")
private let token = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
/// The rule is given only signatures that were checked before, so any value will do.
private let signature = Signature(r: 1, s: 1, isYOdd: false)

private func transaction(_ call: Call = Call(to: bob, value: 5), cap: UInt256 = 10, gas: UInt64 = 21_000) -> Transaction
{
    Transaction(kind: .feeMarket, chainID: 1, nonce: 0, call: call, gas: gas, fees: Transaction.Fees(cap: cap, tip: 1))
}

private let cancel = transaction(Call(to: alice), cap: 30)

private func mined(_ transaction: Transaction, succeeded: Bool = true, transfers: [Transfer] = []) -> NonceEvidence {
    let signed = SignedTransaction(transaction, signature: signature)
    return .mined(Mined(signed: signed, block: 7, succeeded: succeeded, transfers: transfers))
}

/// A payment and its cancel, taken through the steps that lead to `state`.
private func payment(_ state: Payment.State, making first: Transaction = transaction()) -> Payment {
    var payment = Payment(
        chainID: 1, sender: alice, keyHint: KeyHint(), claims: Claims(),
        attempts: [Attempt(first, from: alice), Attempt(cancel, from: alice, isCancel: true)])
    payment.isDiscarded = state == .discarded
    if state == .unsigned || state == .discarded { return payment }
    for index in payment.attempts.indices { payment.attempts[index].signature = signature }
    if state == .signed { return payment.with(.signed) }
    payment = payment.pending(as: payment.attempts[0])
    switch state {
    case .pending: return payment
    case .confirmed: return StatusRule.decide([payment], given: mined(first))[0]
    case .replaced: return StatusRule.decide([payment], given: mined(transaction(Call(to: carol))))[0]
    default: return payment.with(ChainStatus(state))
    }
}

private enum Seen: Sendable {
    case emptyPool, inPool, indexing, olderHead
    case ownMined, ownReverted, cancelMined, otherMined, dearerMined, moreGasMined
    case awaitingReceipt, usedByUnknown

    var evidence: NonceEvidence {
        let id = Attempt(transaction(), from: alice).id
        return switch self {
        case .emptyPool: .unused(PoolEvidence(head: 9))
        case .inPool: .unused(PoolEvidence(head: 9, pooled: [id]))
        case .indexing: .unused(PoolEvidence(head: 9, undecided: [id]))
        case .olderHead: .unused(PoolEvidence(head: 6))
        case .ownMined: mined(transaction())
        case .ownReverted: mined(transaction(), succeeded: false)
        case .cancelMined: mined(cancel)
        case .otherMined: mined(transaction(Call(to: carol, value: 5)))
        case .dearerMined: mined(transaction(cap: 99))
        case .moreGasMined: mined(transaction(gas: 204_600))
        case .awaitingReceipt: .awaitingReceipt
        case .usedByUnknown: .usedByUnknown
        }
    }
}

private struct Transition: Sendable {
    let from: Payment.State
    let seen: Seen
    let to: Payment.State
    var isSetback: Bool = false
    var isResent: Bool = false
}

private let transitions: [Transition] = [
    Transition(from: .unsigned, seen: .emptyPool, to: .unsigned),
    Transition(from: .unsigned, seen: .ownMined, to: .confirmed),
    Transition(from: .unsigned, seen: .otherMined, to: .replaced),
    Transition(from: .unsigned, seen: .usedByUnknown, to: .unknown),
    Transition(from: .signed, seen: .emptyPool, to: .signed),
    Transition(from: .signed, seen: .inPool, to: .pending),
    Transition(from: .pending, seen: .inPool, to: .pending),
    Transition(from: .pending, seen: .emptyPool, to: .dropped, isSetback: true),
    Transition(from: .pending, seen: .indexing, to: .pending),
    Transition(from: .pending, seen: .awaitingReceipt, to: .pending),
    Transition(from: .pending, seen: .usedByUnknown, to: .unknown, isSetback: true),
    Transition(from: .pending, seen: .ownMined, to: .confirmed),
    Transition(from: .pending, seen: .dearerMined, to: .confirmed),
    Transition(from: .pending, seen: .moreGasMined, to: .confirmed),
    Transition(from: .pending, seen: .ownReverted, to: .failed),
    Transition(from: .pending, seen: .cancelMined, to: .cancelled),
    Transition(from: .pending, seen: .otherMined, to: .replaced),
    Transition(from: .dropped, seen: .emptyPool, to: .dropped),
    Transition(from: .dropped, seen: .inPool, to: .pending),
    Transition(from: .dropped, seen: .ownMined, to: .confirmed),
    Transition(from: .confirmed, seen: .olderHead, to: .confirmed),
    Transition(from: .confirmed, seen: .awaitingReceipt, to: .confirmed),
    Transition(from: .confirmed, seen: .inPool, to: .pending, isSetback: true),
    Transition(from: .confirmed, seen: .emptyPool, to: .dropped, isSetback: true, isResent: true),
    Transition(from: .confirmed, seen: .otherMined, to: .replaced),
    Transition(from: .replaced, seen: .emptyPool, to: .dropped, isSetback: true),
    Transition(from: .unknown, seen: .ownMined, to: .confirmed),
    Transition(from: .discarded, seen: .otherMined, to: .discarded),
    Transition(from: .discarded, seen: .ownMined, to: .confirmed),
]

@Test(arguments: transitions)
private func aStatusFollowsTheEvidence(_ row: Transition) {
    let old = payment(row.from)
    let new = StatusRule.decide([old], given: row.seen.evidence)[0]
    #expect(old.state == row.from)
    #expect(new.state == row.to)
    #expect(StatusRule.isSetback(from: old, to: new) == row.isSetback)
    #expect((StatusRule.attemptToResend(from: old, to: new) != nil) == row.isResent)
    #expect(StatusRule.decide([new], given: row.seen.evidence) == [new])
}

private let tokenOutcomes: [(logged: [Transfer], state: Payment.State, short: UInt256?)] = [
    ([Transfer(recipient: bob, asset: AssetID(contract: token), amount: 100)], .confirmed, nil),
    (
        [
            Transfer(recipient: bob, asset: AssetID(contract: token), amount: 99),
            Transfer(recipient: carol, asset: AssetID(contract: token), amount: 1),
        ],
        .confirmed, 99
    ),
    (
        [
            Transfer(recipient: bob, asset: AssetID(contract: token), amount: 60),
            Transfer(recipient: bob, asset: AssetID(contract: token), amount: 40),
        ],
        .confirmed, nil
    ),
    ([Transfer(recipient: bob, asset: AssetID(contract: token), amount: 51)], .confirmed, 51),
    ([Transfer(recipient: bob, asset: AssetID(contract: token), amount: 50)], .unknown, 50),
    ([Transfer(recipient: bob, asset: AssetID(contract: token), amount: 0)], .unknown, 0),
    ([Transfer(recipient: carol, asset: AssetID(contract: token), amount: 100)], .unknown, nil),
    ([Transfer(recipient: bob, asset: AssetID(contract: carol), amount: 100)], .unknown, nil),
    ([], .unknown, nil),
]

@Test(arguments: tokenOutcomes)
func aTokenPaymentIsJudgedByItsLogs(logged: [Transfer], state: Payment.State, short: UInt256?) {
    let transfer = transaction(Transfer(recipient: bob, asset: AssetID(contract: token), amount: 100).call)
    let new = StatusRule.decide([payment(.pending, making: transfer)], given: mined(transfer, transfers: logged))[0]
    #expect(new.state == state)
    #expect(new.inclusion?.shortAmount == short)
}

@Test func aDiscardedDraftThatLandsCountsForItsLiveTwin() {
    let drafts = [payment(.discarded), payment(.unsigned, making: transaction(cap: 20))]
    #expect(StatusRule.decide(drafts, given: Seen.ownMined.evidence).map(\.state) == [.discarded, .confirmed])
}

@Test(arguments: [(false, Payment.State.unsigned), (true, .signed)])
func aSignedCancelCountsOnlyOnceItWasAskedFor(isAskedFor: Bool, state: Payment.State) {
    var draft = payment(.unsigned).with(.signed)
    draft.attempts[1].signature = signature
    draft.attempts[1].isChosen = isAskedFor
    #expect(StatusRule.decide([draft], given: Seen.emptyPool.evidence)[0].state == state)
}
