import Codecs
import Envelope
import Ethereum
import Failures
import Review
import TestSupport
import Testing

@testable import AddressBook

struct PaymentTests {
    @Test func aPaymentToAContactRaisesNothing() throws {
        let review = try review(Call(to: alice, value: ether))
        #expect(review.summary == "Send 1 ETH to \(alice) (contact Alice).")
        #expect(review.findings.isEmpty && review.isCountable)
        #expect(review.outflows == [Outflow(.payment, ether, of: nil, to: alice)])
        #expect(review.value("Fee, at most") == "0.015 ETH")
    }

    @Test func aTokenShowsInWholeUnitsWithItsContract() throws {
        let review = try review(Transfer(recipient: alice, asset: .token(usdc), amount: 1_000_123_450).call)
        #expect(review.value("Amount") == "1000.12345 USDC")
        #expect(review.value("Token contract") == "\(usdc) (the USDC token)")
        #expect(review.outflows == [Outflow(.payment, 1_000_123_450, of: usdc, to: alice)])
        #expect(review.findings.isEmpty)
    }

    @Test func anUnknownTokenShowsContractRecipientAndRawAmountWhateverIsClaimed() throws {
        let call = Transfer(recipient: stranger, asset: .token(contract), amount: 5_000_000).call
        let review = try review(request(call, claims: Claims(token: Denomination(symbol: "GOLD", decimals: 6))))
        #expect(review.summary == "Send 5000000 units of the unknown token \(contract) to \(stranger).")
        #expect(review.value("Token (unverified)") == "\"GOLD\" with 6 decimals")
        #expect(review.codes == [.unknownToken])
    }

    @Test(
        arguments: [
            (usdc, "USDC", 6, false), (usdc, "USDC", 18, true), (usdc, "DAI", 6, true), (contract, "usdc", 6, true),
            (nil, "ETH", 18, false), (nil, "USDC", 6, true), (contract, "USD\u{421}", 6, true),
        ] as [(Address?, String, UInt8, Bool)])
    func aClaimIsHeldAgainstWhatIsKnown(token: Address?, symbol: String, decimals: UInt8, isMismatch: Bool) throws {
        let claims = Claims(token: Denomination(symbol: symbol, decimals: decimals))
        let review = try review(
            request(Transfer(recipient: alice, asset: AssetID(contract: token), amount: 1).call, claims: claims))
        #expect(review.dangers == (isMismatch ? [.claimMismatch] : []))
    }

    @Test(
        arguments: [
            (Address.zero, nil, Finding.Code.burnAddress), (.zero, usdc, .burnAddress), (usdc, usdc, .burnAddress),
            (forger, nil, .lookalikeAddress), (forger, usdc, .lookalikeAddress),
        ] as [(Address, Address?, Finding.Code)])
    func aRecipientCanBeADanger(recipient: Address, token: Address?, code: Finding.Code) throws {
        #expect(
            try review(Transfer(recipient: recipient, asset: AssetID(contract: token), amount: 1).call).dangers == [
                code
            ])
    }

    @Test func aContactIsNoLookalike() throws {
        let both = ReviewContext(contacts: friends.contacts + [Contact(name: "Vanity", address: forger)])
        #expect(try review(Call(to: forger, value: 1), knowing: both).findings.isEmpty)
    }

    @Test func aFeeIsHighOnlyAboveTheChainsFigure() throws {
        #expect(try review(request(Call(to: alice), gwei: 200)).codes == [])
        #expect(try review(request(Call(to: alice), gwei: 201)).codes == [.highFee])
        var onPolygon = transaction(Call(to: alice), gwei: 201)
        onPolygon.chainID = 137
        #expect(try review(.transaction(onPolygon)).codes == [])
    }

    @Test func aFeeThatOverflowsIsStillReviewed() throws {
        var dear = transaction(Call(to: alice))
        dear.fees = .init(gasPrice: .max)
        #expect(try review(.transaction(dear)).codes == [.highFee, .cannotBeMined])
    }

    @Test func aTransactionForEveryChainIsADanger() throws {
        var old = transaction(Call(to: alice, value: 1))
        (old.kind, old.chainID) = (.legacy, nil)
        #expect(try review(.transaction(old)).dangers == [.noReplayProtection])
    }

    @Test func aCancelSendsNothing() throws {
        let review = try review(Call(to: me))
        #expect(review.isCancel && review.outflows.isEmpty && review.findings.isEmpty)
    }

    @Test func anUnknownCallShowsItsDataAndCountsItsCoin() throws {
        let review = try review(Call(to: contract, value: ether, data: [0xde, 0xad, 0xbe, 0xef, 1]))
        #expect(review.value("Data") == "0xdeadbeef01")
        #expect(review.codes == [.unknownCall] && !review.isCountable)
        #expect(review.outflows == [Outflow(.payment, ether, of: nil, to: contract)])
    }

    @Test func aCreationShowsWhereTheContractWillBe() throws {
        let review = try review(Call(to: nil, value: 5, data: [0x60]))
        #expect(review.value("New contract") == "\(contract)")
        #expect(review.outflows == [Outflow(.payment, 5, of: nil, to: nil)] && !review.isCountable)
    }

    @Test func anyDelegationIsADangerAndChainZeroIsEveryChain() throws {
        let everywhere = try review(.authorization(Authorization(chainID: 0, address: alice, nonce: 0)))
        #expect(everywhere.dangers == [.delegation] && !everywhere.isCountable)
        #expect(everywhere.summary.mentions("every chain"))

        let removal = try review(.authorization(Authorization(chainID: 1, address: .zero, nonce: 0)))
        #expect(removal.shown.mentions("remove delegation") && removal.dangers.isEmpty)
    }

    @Test func aDelegationInsideATransactionIsOneToo() throws {
        var delegating = transaction(Call(to: me))
        delegating.kind = .delegating
        delegating.authorizations = [
            SignedAuthorization(
                Authorization(chainID: 1, address: contract, nonce: 1), signature: Signature(r: 1, s: 1, isYOdd: false))
        ]
        let review = try review(.transaction(delegating))
        #expect(review.dangers == [.delegation] && !review.isCancel)
        #expect(!review.summary.mentions("only uses up"))
    }

    @Test func aRefusalNamesItsCodesAndNothingPassesPolicy() {
        let findings = [Finding(.highFee, "Dear."), Finding(.unknownCall, "Odd."), Finding(.policy, "Over budget.")]
        #expect(findings.dangers(beyond: [.highFee, .policy]).map(\.code) == [.policy])
        expectFailure(.policy, mentioning: "high-fee (Dear); policy (Over budget)") {
            throw Failure.refusing(findings.dangers())
        }
        expectFailure(.danger, mentioning: "--allow high-fee") { throw Failure.refusing([findings[0]]) }
    }
}
