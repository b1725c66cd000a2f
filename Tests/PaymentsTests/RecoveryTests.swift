import Accounts
import Codecs
import Envelope
import Ethereum
import Exports
import Review
import Testing

@testable import Payments

private let alice = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let bob = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")

private func transaction(_ call: Call, nonce: UInt64 = 0, fee: UInt256 = 1) -> Transaction {
    Transaction(kind: .feeMarket, chainID: 1, nonce: nonce, call: call, gas: 21_000, fees: .init(gasPrice: fee))
}

private func paying(_ amount: UInt256, nonce: UInt64 = 0, fee: UInt256 = 1) -> Transaction {
    transaction(Call(to: bob, value: amount), nonce: nonce, fee: fee)
}

private let cancel: Transaction = transaction(Call(to: alice), fee: 9)

private func signed(_ transaction: Transaction, at time: UInt64 = 0, batch: String? = nil) -> SignedRequest {
    var claims = Claims(reference: "r")
    claims.batch = batch
    return SignedRequest(time: time, from: alice, content: .whole(.transaction(transaction)), claims: claims, hash: nil)
}

/// The transaction as release 0.1.0 journalled it, with a payment of `claimed` to Bob.
private func summarised(_ transaction: Transaction, claimed: UInt256) -> SignedRequest {
    var summary = SignedRequest.Summary(
        kind: .transaction, signingHash: transaction.signingHash, intent: transaction.intent)
    (summary.chainID, summary.nonce, summary.to) = (1, transaction.nonce, transaction.call.to)
    summary.outflows = [Outflow(kind: .payment, asset: ChainAsset(chainID: 1, id: .coin), amount: claimed, party: bob)]
    return SignedRequest(time: 0, from: alice, content: .summary(summary), claims: Claims(), hash: nil)
}

private func rebuilt(_ requests: SignedRequest...) -> [Payment] { SigningHistory(requests).payments(on: 1, from: 1) }

struct RecoveryTests {
    @Test func aLadderIsOnePaymentWhoseCancelIsNotChosen() throws {
        let payments: [Payment] = rebuilt(
            signed(paying(5)), signed(paying(5, fee: 2)), signed(cancel), signed(paying(5), at: 7))
        try #require(payments.count == 1)
        #expect(payments[0].attempts.map(\.isCancel) == [false, false, true])
        #expect(!payments[0].attempts.contains { $0.isChosen })
    }

    @Test func aCancelThatWasAskedForIsChosen() {
        #expect(rebuilt(signed(paying(5)), signed(cancel))[0].attempts.map(\.isChosen) == [false, true])
    }

    @Test func onlyTheNewestDraftAtANonceStands() {
        let first: SignedRequest = signed(paying(5), at: 1, batch: "june")
        let payments: [Payment] = rebuilt(signed(paying(6), at: 2), first)
        #expect(payments.map(\.isDiscarded) == [true, false])
        #expect(payments.map(\.batch) == ["june", nil])
        #expect(payments.map(\.firstDrafted) == [1, 2])
    }

    @Test func aDraftThatWasSignedAgainStandsInItsLastBatch() {
        let payments: [Payment] = rebuilt(
            signed(paying(5), at: 1, batch: "june"), signed(paying(6), at: 2),
            signed(paying(5, fee: 2), at: 3, batch: "july"))
        #expect(payments.map(\.call.value) == [6, 5])
        #expect(payments.map(\.isDiscarded) == [true, false])
        #expect(payments.last?.batch == "july" && payments.last?.formerBatches == ["june"])
    }

    @Test func aStoredDraftMovesToTheSignedBatchUnlessItHasLeftThatOne() {
        let june: Payment = rebuilt(signed(paying(5), batch: "june"))[0]
        let moved: Payment = rebuilt(signed(paying(5), batch: "july"))[0].merged(withOneOf: [june])
        #expect(moved.batch == "july" && moved.formerBatches == ["june"])
        #expect(june.merged(withOneOf: [moved]) == moved)
    }

    @Test func eachSigningOfABatchIsARoundAndABadNameIsNoBatch() {
        let payments: [Payment] = rebuilt(
            signed(paying(5), at: 1, batch: "june"), signed(paying(5, nonce: 1), at: 4, batch: "JUNE"),
            signed(paying(5, nonce: 2), at: 5, batch: "a\u{1b}[2J"))
        #expect(payments.map(\.round) == [1, 2, 0])
    }

    @Test func aSummaryGivesItsCallOnlyWhereTheIntentProvesIt() {
        #expect(rebuilt(summarised(paying(5), claimed: 5))[0].call == paying(5).call)
        #expect(rebuilt(summarised(paying(5), claimed: 6))[0].transfer == nil)
    }

    @Test func aStandInGivesWayOnlyToItsOwnTransaction() {
        var payment: Payment = rebuilt(summarised(paying(5), claimed: 6), summarised(paying(5, fee: 2), claimed: 6))[0]
        payment.learn(paying(5, fee: 3))
        #expect(payment.lacksTransaction && payment.requests.isEmpty)
        payment.learn(paying(5, fee: 2))
        #expect(payment.call == paying(5).call)
        #expect(payment.requests.map(\.payload) == [.transaction(paying(5, fee: 2))])
    }

    @Test func aStoredDraftKeepsItsNotesAndGainsLaterAttempts() {
        var stored: Payment = rebuilt(signed(paying(5), batch: "june"))[0]
        stored.claims.memo = "kept"
        let later: Payment = rebuilt(signed(paying(5)), signed(paying(5, fee: 2), at: 1))[0]
        let merged: Payment = later.merged(withOneOf: [stored])
        #expect(merged.claims.memo == "kept" && merged.batch == "june" && merged.attempts.count == 2)
        #expect(later.merged(withOneOf: [merged]) == merged)
    }

    @Test func anOldAuthorizationIsFoundByItsHash() {
        let authorization = Authorization(chainID: 1, address: bob, nonce: 41)
        var summary = SignedRequest.Summary(
            kind: .authorization, signingHash: authorization.signingHash, intent: authorization.signingHash)
        (summary.chainID, summary.to) = (1, bob)
        let request = SignedRequest(time: 0, from: alice, content: .summary(summary), claims: Claims(), hash: nil)
        #expect(SigningHistory([request]).payload(ofMessage: request) == .authorization(authorization))
    }

    @Test func anAuditFindsTheFirstNonceOfEachKindWithoutWalkingTheRange() {
        let audit = NonceAudit(
            of: alice, isSafe: true, used: 2..<UInt64.max, explained: [2, 3, 5], unproven: [1, 3, 4])
        #expect((audit.firstForeign, audit.firstUnproven, audit.firstUnexplained) == (6, 4, 4))
        #expect(
            NonceAudit(of: alice, isSafe: false, used: 0..<2, explained: [0, 1], unproven: [2]).firstUnexplained == nil)
    }
}
