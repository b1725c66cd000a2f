import Codecs
import Envelope
import Ethereum
import Review
import Testing

struct DuplicateCheckTests {
    let rent = Call(to: stranger, value: ether)
    let invoice = Claims(reference: "2026-12")

    /// The findings of each request, as `code` or `code!` for a danger.
    func findings(_ batch: [Request], after past: [Request] = [], nextNonce: UInt64? = nil) throws -> [[String]] {
        var knowledge = ReviewContext(past: try past.map { PastRequest(try review($0)) })
        knowledge.nextNonces[me] = nextNonce
        return try BatchReview(batch, knowing: knowledge).reviews.map { review in
            review.findings.map { $0.code.rawValue + ($0.severity == .danger ? "!" : "") }
        }
    }

    @Test func theSameRequestAgainRaisesNothing() throws {
        let first = request(rent, claims: invoice)
        let past = [first, request(rent, nonce: 5, claims: invoice), request(Call(to: alice, value: 1))]
        #expect(try findings([first], after: past) == [[]])
        let message = Request(from: me, payload: .personalMessage([1]), claims: invoice)
        #expect(try findings([message], after: [message]) == [[]])
    }

    @Test func aSignedNonceWithOtherContentIsADangerButABumpOrCancelANotice() throws {
        let past = [request(rent, claims: invoice)]
        #expect(try findings([request(Call(to: alice, value: 1))], after: past) == [["nonce-reuse!"]])
        #expect(try findings([request(rent, gwei: 40, claims: invoice)], after: past) == [["nonce-reuse"]])
        #expect(try findings([request(Call(to: me), gwei: 40, claims: invoice)], after: past) == [["nonce-reuse"]])
        #expect(try findings([request(rent)], after: [request(Call(to: me))]) == [["nonce-reuse!"]])
    }

    @Test func anotherChainOrSenderHasItsOwnNonces() throws {
        var elsewhere = transaction(Call(to: alice, value: 1))
        let byAnother = Request(from: safe, payload: .transaction(elsewhere))
        elsewhere.chainID = 10
        #expect(
            try findings([Request(from: me, payload: .transaction(elsewhere)), byAnother], after: [request(rent)]) == [
                [], [],
            ])
    }

    @Test func aReferenceOrPaymentAtAnotherNonceIsPointedOut() throws {
        let first = request(rent, claims: invoice)
        let sameReference = request(Call(to: alice, value: 2), nonce: 1, claims: invoice)
        #expect(try findings([sameReference], after: [first]) == [["paid-before!"]])
        #expect(try findings([first, sameReference]) == [[], ["paid-before!"]])
        #expect(try findings([request(rent, nonce: 1)], after: [first]) == [["repeat-payment"]])
        #expect(try findings([first, request(rent, nonce: 1)]) == [[], ["repeat-payment"]])
    }

    @Test func aPastOrEarlierPayeeHasLookalikesToo() throws {
        let (genuine, forged) = (request(Call(to: alice, value: 1)), request(Call(to: forger, value: 1), nonce: 1))
        #expect(try findings([forged], after: [genuine]) == [["lookalike-address!"]])
        #expect(try findings([genuine, forged]) == [[], ["lookalike-address!"]])
    }

    @Test func aGapIsRaisedWhereItOpens() throws {
        func payments(_ nonces: UInt64...) -> [Request] {
            nonces.map { request(Call(to: alice, value: UInt256($0)), nonce: $0) }
        }
        #expect(try findings(payments(8, 7)) == [[], []])
        #expect(try findings(payments(7, 9, 10)) == [[], ["nonce-gap"], []])
        #expect(try findings(payments(7), after: payments(6)) == [[]])
        #expect(try findings(payments(8), after: payments(6)) == [["nonce-gap"]])
        #expect(try findings(payments(8), after: payments(6), nextNonce: 8) == [[]])
        #expect(try findings(payments(8), nextNonce: 7) == [["nonce-gap"]])
    }

    @Test func aLadderIsOnePaymentAtItsWorstAndRaisesNothing() throws {
        let ladder =
            [30, 60].map { request(rent, gwei: $0, claims: invoice) } + [
                request(Call(to: me), gwei: 90, claims: invoice)
            ]
        #expect(try findings(ladder) == [[], [], []])
        #expect(try findings(ladder.reversed()) == [[], [], []])
        let batch = try BatchReview(ladder + [request(Call(to: alice, value: 1), nonce: 1)], knowing: friends)
        #expect(batch.nonceGroups == [[0, 1, 2], [3]] && batch.newRecipients == [stranger])
        #expect(
            batch.totals.map { "\($0.kind) \($0.amount)" } == ["payment 1000000000000000001", "fee 60000000000000000"])
    }

    @Test func otherContentCannotHideInALadder() throws {
        #expect(try findings([request(rent), request(Call(to: alice, value: 1), gwei: 60)]) == [[], ["nonce-reuse!"]])
    }
}
