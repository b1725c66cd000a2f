import Codecs
import Envelope
import Ethereum
import Failures
import TestSupport
import Testing

@testable import Payments

private let (toA, toB, toC) = (Sample.transfer(to: 1, 10), Sample.transfer(to: 2, 20), Sample.transfer(to: 3, 30))
private let moreToA = Sample.transfer(to: 1, 11)
private let moreToB = Sample.transfer(to: 2, 21)

/// An earlier payment, as a table states it.
private struct Past: Sendable {
    let transfer: Transfer
    let nonce: UInt64
    var state: Payment.State = .unsigned
    var isDiscarded = false
    var isFinal = false
    var batch: String?
    var reference: String?
    var round = 1
    /// Its place in the order of drafting, where that is not its place in the table.
    var place: UInt64?

    init(_ transfer: Transfer, at nonce: UInt64, _ state: Payment.State = .unsigned) {
        (self.transfer, self.nonce, self.state) = (transfer, nonce, state)
    }

    var discarded: Past { changing { $0.isDiscarded = true } }
    var final: Past { changing { $0.isFinal = true } }

    func drafted(_ place: UInt64) -> Past { changing { $0.place = place } }

    func row(_ reference: String?, of batch: String = "june", round: Int = 1) -> Past {
        let reference = Sample.row(transfer, reference: reference, in: batch).reference
        return changing { ($0.batch, $0.reference, $0.round) = (batch, reference, round) }
    }

    private func changing(_ change: (inout Past) -> Void) -> Past {
        var past = self
        change(&past)
        return past
    }
}

private enum Expected: Equatable, Sendable {
    case nonces([UInt64])
    case refused(FailureCode)

    init(of plan: () throws -> [UInt64]) throws {
        do {
            self = .nonces(try plan())
        } catch let failure as Failure {
            self = .refused(failure.code)
        }
    }
}

private func state(_ past: [Past], lastSeenAs seen: Payment.State? = nil) throws -> NonceState<Payment> {
    let payments = try past.enumerated().map { index, past in
        let order = Order(past.transfer.call, claims: Claims(reference: past.reference))
        var payment = try Sample.draft(order, nonce: past.nonce, feeCap: UInt256(UInt64(100 + index)))
        let inclusion = ChainStatus.Inclusion(hash: Hash(word: 1), block: 1, isFinal: past.isFinal)
        (payment.status, payment.isDiscarded) = (ChainStatus(past.state, inclusion: inclusion), past.isDiscarded)
        (payment.batch, payment.round) = (past.batch, past.round)
        return payment.placed(at: past.place ?? UInt64(index + 1))
    }
    let mined = payments.filter { !$0.isOpen }.map { $0.nonce + 1 }.max() ?? 0
    let lastSeen = seen.map { seen in payments.map { $0.with(ChainStatus(seen)) } } ?? []
    return NonceState(latestNonce: mined, pendingCount: mined, payments: payments, lastSeen: lastSeen)
}

private func nonces(sending transfer: Transfer, in state: NonceState<Payment>, options: DraftOptions = DraftOptions())
    throws
    -> Expected
{
    var plan = NoncePlan(state)
    return try Expected { try plan.assign(earlier: [state.repeated(by: Order(transfer.call))], options: options) }
}

private struct SendCase: Sendable, CustomTestStringConvertible {
    let testDescription: String
    let past: [Past]
    let expected: Expected

    init(_ name: String, _ past: [Past], _ expected: Expected) {
        (testDescription, self.past, self.expected) = (name, past, expected)
    }
}

private let sendCases: [SendCase] = [
    SendCase("a first payment", [], .nonces([0])),
    SendCase("an open twin is paid again on purpose", [Past(toA, at: 0)], .nonces([1])),
    SendCase("a discarded draft's nonce is free", [Past(toB, at: 0).discarded, Past(toC, at: 1)], .nonces([0])),
    SendCase("a discarded twin keeps its nonce", [Past(toA, at: 2).discarded], .nonces([2])),
    SendCase("its nonce is held", [Past(toA, at: 0).discarded, Past(toB, at: 0)], .refused(.mayPayTwice)),
    SendCase("it was drafted again", [Past(toA, at: 0).discarded, Past(toA, at: 0)], .nonces([1])),
    SendCase(
        "its reference was reused", [Past(toA, at: 0, .dropped).discarded.row("1"), Past(toC, at: 0).row("1")],
        .refused(.mayPayTwice)),
    SendCase("a dropped twin", [Past(toA, at: 0, .dropped)], .refused(.mayPayTwice)),
    SendCase(
        "two dropped twins at one nonce", [Past(toA, at: 0, .dropped), Past(toA, at: 0, .dropped)],
        .refused(.mayPayTwice)),
    SendCase("an unknown twin", [Past(toA, at: 0, .unknown).final], .refused(.mayPayTwice)),
    SendCase("cancelled, not for good", [Past(toA, at: 0, .cancelled)], .refused(.mayPayTwice)),
    SendCase("cancelled for good", [Past(toA, at: 0, .cancelled).final], .nonces([1])),
    SendCase("paid though discarded", [Past(toA, at: 0, .confirmed).discarded.final], .refused(.mayPayTwice)),
    SendCase(
        "replaced by its uncorrected self",
        [Past(moreToA, at: 0, .confirmed).discarded.final, Past(toA, at: 0, .replaced).final], .refused(.mayPayTwice)),
]

@Test(arguments: sendCases)
private func aPaymentGetsASafeNonce(_ test: SendCase) throws {
    #expect(try nonces(sending: toA, in: state(test.past)) == test.expected)
}

@Test func aPaymentThatTurnsUpWhileItIsDraftedAgainIsRefused() throws {
    let paid = [Past(toA, at: 0, .confirmed)]
    #expect(try nonces(sending: toA, in: state(paid, lastSeenAs: .dropped)) == .refused(.mayPayTwice))
    #expect(try nonces(sending: toA, in: state(paid, lastSeenAs: .pending)) == .nonces([1]))
}

@Test func aNamedNonceIsHeldToTheSameRules() throws {
    let past = try state([Past(toB, at: 0, .confirmed), Past(toA, at: 1, .dropped)])
    for (nonce, expected) in [(0, Expected.refused(.mayPayTwice)), (1, .nonces([1])), (2, .refused(.mayPayTwice))] {
        var options = DraftOptions()
        options.nonce = UInt64(nonce)
        #expect(try nonces(sending: toA, in: past, options: options) == expected)
    }
}

@Test func allowingReleasesAnEarlierPaymentOnlyToTheSamePayee() throws {
    var options = DraftOptions()
    options.allowed = [.mayPayTwice]
    var plan = NoncePlan(try state([Past(toA, at: 0, .dropped)]))
    #expect(try plan.assign(earlier: [plan.state.atRisk], options: options) == [1])
    let again = try Sample.draft(Order(moreToA.call), nonce: 1)
    let other = try Sample.draft(Order(toB.call), nonce: 1)
    #expect(plan.records(of: [again]).map(\.isDuplicateAllowed) == [true, false])
    #expect(plan.records(of: [other]).map(\.isDuplicateAllowed) == [false])
}

private struct BatchCase: Sendable, CustomTestStringConvertible {
    let testDescription: String
    let past: [Past]
    let rows: [(Transfer, String?)]
    let expected: Expected

    init(_ name: String, _ past: [Past], rows: [(Transfer, String?)], _ expected: Expected) {
        (testDescription, self.past, self.rows, self.expected) = (name, past, rows, expected)
    }
}

private let cancelledRow = Past(toA, at: 1, .cancelled).final.row("1")
private let paidLater = Past(toA, at: 2, .confirmed).final

private let batchCases: [BatchCase] = [
    BatchCase("a first run", [Past(toA, at: 0)], rows: [(toA, "1"), (toB, "2")], .nonces([1, 2])),
    BatchCase("the same rows", [Past(toA, at: 0).row("1")], rows: [(toA, "1")], .nonces([])),
    BatchCase("a changed row", [Past(toA, at: 0).row("1")], rows: [(moreToA, "1")], .refused(.batchChanged)),
    BatchCase("a cancelled row", [cancelledRow], rows: [(toA, "1")], .nonces([2])),
    BatchCase("then paid by hand", [cancelledRow, paidLater], rows: [(toA, "1")], .refused(.mayPayTwice)),
    BatchCase("and corrected", [cancelledRow, paidLater], rows: [(moreToA, "1")], .refused(.mayPayTwice)),
    BatchCase(
        "paid by a row with no reference", [cancelledRow, paidLater.row(nil, of: "july")], rows: [(toA, "1")],
        .refused(.mayPayTwice)),
    BatchCase(
        "paid under its own reference", [cancelledRow, paidLater.row("1", of: "july")], rows: [(toA, "1")],
        .refused(.mayPayTwice)),
    BatchCase(
        "another invoice for the same sum", [cancelledRow, paidLater.row("7", of: "july")], rows: [(toA, "1")],
        .nonces([3])),
    BatchCase(
        "last month's payment", [Past(toA, at: 0, .confirmed).final, cancelledRow], rows: [(toA, "1")], .nonces([2])),
    BatchCase(
        "paid by hand at a freed nonce", [Past(toA, at: 0, .confirmed).final.drafted(3), cancelledRow],
        rows: [(toA, "1")], .refused(.mayPayTwice)),
    BatchCase(
        "drafted in an unknown order", [Past(toA, at: 0, .confirmed).final.drafted(0), cancelledRow.drafted(0)],
        rows: [(toA, "1")], .refused(.mayPayTwice)),
    BatchCase(
        "a discarded twin outside comes before a reused reference",
        [Past(toC, at: 0).discarded.row("1"), Past(toA, at: 1).discarded], rows: [(toA, "1")], .nonces([1, 0])),
    BatchCase(
        "corrected and renumbered", [Past(toA, at: 0).discarded.row("1"), Past(toB, at: 1).discarded.row("2")],
        rows: [(moreToB, "1"), (moreToA, "2")], .nonces([1, 0])),
    BatchCase(
        "paid, and back under its old reference",
        [
            Past(toA, at: 0, .failed).final.row("2"), Past(toA, at: 1, .confirmed).final.row("1", round: 2),
            Past(toB, at: 2, .failed).final.row("3", round: 2),
        ], rows: [(toA, "2")], .refused(.mayPayTwice)),
    BatchCase(
        "the uncorrected row was paid",
        [
            Past(toA, at: 0, .confirmed).discarded.final.row(nil),
            Past(moreToA, at: 0, .replaced).final.row(nil, round: 2),
        ],
        rows: [(moreToA, nil)], .refused(.mayPayTwice)),
    BatchCase(
        "the second of two equal rows keeps its own nonce",
        [
            Past(toA, at: 0).discarded.row("1"), Past(toA, at: 0, .pending).row("3", round: 2),
            Past(toA, at: 2).discarded.row("2", round: 2),
        ], rows: [(toA, "3"), (toA, "1")], .nonces([2])),
]

@Test(arguments: batchCases)
private func aBatchDraftsEachRowOnce(_ test: BatchCase) throws {
    var nonces = NoncePlan(try state(test.past))
    let rows = test.rows.map { Sample.row($0, reference: $1, in: "june") }
    let outcome = try Expected {
        try BatchPlan(
            rows, batch: "june", plan: &nonces, otherSenders: OtherSenders(), options: DraftOptions(),
            coin: Sample.network.coin
        ).nonces
    }
    #expect(outcome == test.expected)
}

@Test func aRestoredBackupDoubtsTheBlocksThatWereNotFinal() throws {
    let hold = RestoreHold(count: 2, firstUnsettled: 1, wasUnmoved: false)
    let kept = try state([Past(toA, at: 1, .confirmed)]).payments
    let replaced = try state([Past(toA, at: 1, .replaced)]).payments
    #expect(hold.forgottenNonces(upTo: 2, payments: kept) == nil)
    #expect(hold.forgottenNonces(upTo: 4, payments: kept) == 2..<4)
    #expect(hold.forgottenNonces(upTo: 2, payments: replaced) == 1..<2)
    #expect(hold.forgottenNonces(upTo: 1, payments: []) == nil)
}
