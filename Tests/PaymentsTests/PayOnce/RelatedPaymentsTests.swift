import Codecs
import Envelope
import Ethereum
import Review
import TestSupport
import Testing

@testable import Database
@testable import Payments

private let usual = Sample.transfer(to: 1, 10)
private let rare = Sample.transfer(to: 2, 20)
private let lookalike = Address(constant: "0x0202000000000000000000000000000000000202")

/// A store with `count` final payments, all but the fourth of them the usual one.
private func withAgedStore(count: UInt64, _ body: (Store) throws -> Void) throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        try PaymentTable(store).save(
            (0..<count).map { nonce in
                let order = Order(nonce == 3 ? rare.call : usual.call, claims: Claims(reference: "INV-\(nonce)"))
                var payment = try Sample.draft(order, nonce: nonce)
                payment.status = .mined(
                    ChainStatus.Inclusion(hash: Hash(word: 1), block: nonce, isFinal: true), .confirmed)
                return payment
            })
        try body(store)
    }
}

private func requests(at nonce: UInt64) throws -> [Request] {
    let orders = [
        Order(usual.call), Order(rare.call), Order(Call(to: lookalike, value: 1)),
        Order(Sample.transfer(to: 3, 1).call, claims: Claims(reference: "INV-7")),
    ]
    return try zip(orders, nonce...).flatMap { try Sample.draft($0, nonce: $1).requests }
}

@Test func aReviewFindsInAFewPaymentsAllThatItFindsInTheWholePast() throws {
    try withAgedStore(count: 60) { store in
        let requests = try requests(at: 60)
        let few = try DraftReviewer(store).review(requests, past: RelatedPayments(store).payments(bearingOn: requests))
        let whole = try DraftReviewer(store).review(requests, past: PaymentTable(store).payments(on: 1))
        #expect(few.findings == whole.findings)
        #expect(few.newRecipients == whole.newRecipients)
        #expect(Set(few.findings.map(\.code)).isSuperset(of: [.repeatPayment, .lookalikeAddress, .paidBefore]))
    }
}

@Test(arguments: [30, 300] as [UInt64])
func aDraftReadsNoMorePaymentsInAnOlderHome(age: UInt64) throws {
    try withAgedStore(count: age) { store in
        let rows = [Sample.row(usual, reference: nil, in: "june")]
        let forNonces = try RelatedPayments(store).paymentsBearingOnNonces(of: Sample.sender, on: 1, including: [])
        #expect(forNonces.map(\.nonce) == [age - 1])
        let past = try RelatedPayments(store).payments(everIn: "june", of: Sample.sender, on: 1)
        #expect(
            try RelatedPayments(store).paymentIDs(in: BatchScope(of: "june", rows: rows, payments: past), on: 1).isEmpty
        )
        #expect(try RelatedPayments(store).payments(bearingOn: requests(at: age)).count == 10)
    }
}

@Test(arguments: [30, 300] as [UInt64])
func aRerunReadsOnlyWhatWasDraftedSinceItsBatch(age: UInt64) throws {
    try withAgedStore(count: age) { store in
        var row = try Sample.draft(Order(usual.call), nonce: age + 1)
        row.batch = "june"
        let byHand = try Sample.draft(Order(usual.call), nonce: age)
        try PaymentTable(store).save([row])
        try PaymentTable(store).save([byHand])
        // Storing the past again must not make it later.
        try PaymentTable(store).save(PaymentTable(store).payments(on: 1))
        let rows = [Sample.row(usual, reference: nil, in: "june")]
        let past = try RelatedPayments(store).payments(everIn: "june", of: Sample.sender, on: 1)
        let ids = try RelatedPayments(store).paymentIDs(in: BatchScope(of: "june", rows: rows, payments: past), on: 1)
        #expect(past.map(\.id) == [row.id])
        #expect(Set(ids) == [row.id, byHand.id])
    }
}
