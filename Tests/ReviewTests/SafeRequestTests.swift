import Codecs
import Envelope
import Ethereum
import Review
import TestSupport
import Testing

private func known(_ role: SafeContract.Role) throws -> Address {
    try #require(SafeContract.all.first { $0.role == role && $0.version == .v1_4_1 }).address
}

private func signing(_ calls: [SafeCall], nonce: UInt64 = 7, by owner: Address = me, references: [String] = []) throws
    -> Request
{
    let call = calls.count == 1 ? calls[0] : MultiSend.batch(calls, through: callOnly)
    let data = try SafeTransaction(safe: safe, chainID: 1, nonce: nonce, call: call).typedData()
    return Request(
        from: owner, payload: .typedData(data), claims: Claims(rows: references.map { .init(reference: $0) }))
}

struct SafeRequestTests {
    let payroll = [SafeCall(target: alice, value: 1), SafeCall(target: stranger, value: 2)]

    @Test func plainCallsThroughEitherMultiSendAreNoDanger() throws {
        let payment = Call(to: alice, value: 1)
        let (plain, delegating) = try (
            multiSend([payment], through: known(.multiSend)),
            multiSend([payment], operation: 1, through: known(.multiSend))
        )
        #expect(try review(safeTransaction(plain, operation: 1)).codes == [])
        #expect(try review(safeTransaction(delegating, operation: 1)).codes == [.delegatecall])
    }

    @Test func theOwnersOfOneSafeTransactionCountOnce() throws {
        let batch = try BatchReview([signing(payroll), signing(payroll, by: alice)], knowing: friends)
        #expect(batch.nonceGroups == [[0, 1]] && batch.totals.map(\.amount) == [3] && batch.findings.isEmpty)
    }

    @Test func aSafesNonceIsNotItsAccountsNonce() throws {
        let own = Request(from: safe, payload: .transaction(transaction(Call(to: alice, value: 9), nonce: 7)))
        let batch = try BatchReview([signing(payroll), own], knowing: friends)
        #expect(batch.nonceGroups == [[0], [1]] && batch.findings.isEmpty)
    }

    @Test func rowsAreComparedWithEachOtherAndWithTheBatch() throws {
        #expect(try review(signing(payroll, references: ["a", "a"])).codes == [.paidBefore])
        #expect(try review(signing([payroll[0], payroll[0]])).codes == [.repeatPayment])
        let rivals = try BatchReview([signing(payroll), signing([payroll[0]])], knowing: friends)
        #expect(rivals.findings.map(\.code) == [.nonceReuse])
        let wallet = request(Call(to: alice, value: 5), claims: Claims(reference: "b"))
        let both = try BatchReview([signing(payroll, references: ["a", "b"]), wallet], knowing: friends)
        #expect(both.findings.map(\.code) == [.paidBefore])
    }

    @Test func anApprovalIsSeenHoweverItIsPadded() throws {
        func role(_ signatures: Bytes) throws -> SafeUse.Role? {
            let execution = try call(
                safe, "execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)",
                alice, 1, "0x", 0, 0, 0, 0, Address.zero, Address.zero, signatures.prefixedHex)
            return try review(execution).safeReading?.use.role
        }
        let padded = Bytes(repeating: 0xff, count: 12) + me.bytes + Bytes(repeating: 0xff, count: 32) + [1]
        let others = SafeSignature(approvalBy: alice).bytes
        #expect(try role(padded) == .approval && role(others) == .relay)
        #expect(try role(Bytes(repeatElement(others, count: 40).joined()) + padded + [0]) == .approval)
    }

    @Test func aSafeTransactionInsideAnotherIsOneRow() throws {
        let inner = try execTransaction(multiSend(payroll.map(\.call)), operation: 1)
        let reviewed = try review(signing([#require(SafeCall(inner)), payroll[0]]))
        #expect(reviewed.rowOfEachOutflow == [0, 0, 1])
    }

    @Test func aPermitInASafesNameCountsAgainstTheSafe() throws {
        let permit = try typedData(
            "Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)", for: usdc,
            ["owner": safe, "spender": alice, "value": UInt256.max, "nonce": 0, "deadline": 1])
        let data = try SafeDomain(safe: safe, chainID: 1).message(vouchingFor: permit.signingHash)
        let reviewed = try review(Request(from: me, payload: .typedData(data), claims: Claims(safeMessage: permit)))
        #expect(reviewed.dangers == [.unlimitedApproval] && reviewed.outflows.map(\.from) == [safe])
    }

    /// A policy refuses such a trade, since the token's maker may be the other party.
    @Test(arguments: [(weth, false), (contract, true)])
    func anOrderInASafesNameTellsOfAnUnknownReturn(bought: Address, isUnknown: Bool) throws {
        let order = try typedData(
            "Order(uint256 salt,address maker,address receiver,address makerAsset,address takerAsset,"
                + "uint256 makingAmount,uint256 takingAmount,uint256 makerTraits)",
            for: Address(constant: "0x111111125421cA6dc452d289314280a0f8842A65"),
            [
                "salt": 0, "maker": safe, "receiver": safe, "makerAsset": usdc, "takerAsset": bought,
                "makingAmount": 5, "takingAmount": ether, "makerTraits": 0,
            ])
        let data = try SafeDomain(safe: safe, chainID: 1).message(vouchingFor: order.signingHash)
        let reviewed = try review(Request(from: me, payload: .typedData(data), claims: Claims(safeMessage: order)))
        #expect(reviewed.isCountable && reviewed.hasUnknownReturn == isUnknown)
    }
}

struct SafeCreationReviewTests {
    func creating(
        delegate: Address = .zero, data: Bytes = [], handler: Address = .zero, payment: UInt256 = 0,
        owner: Address = alice, singleton: Address? = nil, factory: Address? = nil
    ) throws -> Review {
        let initializer = SafeCreation.Setup.function.calldata([
            .list([.address(me), .address(owner)]), .uint(2), .address(delegate), .bytes(data), .address(handler),
            .address(.zero), .uint(payment), .address(stranger),
        ])
        return try review(
            SafeCreation(
                factory: factory ?? known(.proxyFactory), singleton: singleton ?? known(.singleton),
                initializer: initializer, saltNonce: 0, isChainSpecific: false
            ).call)
    }

    func toL2(_ singleton: Address) throws -> Bytes { try call(safe, "setupToL2(address)", singleton).data }

    @Test func safesOwnSetupIsNoDanger() throws {
        let multichain = try creating(delegate: known(.l2Setup), data: toL2(known(.singletonL2)))
        for review in [try creating(handler: known(.fallbackHandler)), multichain] {
            #expect(review.findings.isEmpty && review.isCountable && review.value("New Safe") != nil)
        }
    }

    @Test func everyOtherWayIntoANewSafeIsOne() throws {
        #expect(try creating(delegate: contract).dangers == [.delegatecall])
        #expect(try creating(delegate: known(.multiSend)).dangers == [.delegatecall])
        #expect(try creating(delegate: known(.l2Setup), data: toL2(contract)).dangers == [.delegatecall])
        #expect(try creating(singleton: contract).dangers == [.delegatecall])
        #expect(try creating(handler: contract).dangers == [.safeConfig])
        #expect(try creating(payment: 1).dangers == [.safeConfig])
        #expect(try creating(owner: forger).dangers == [.lookalikeAddress])
    }

    @Test func anUnknownFactoryGivesNoAddress() throws {
        let review = try creating(factory: contract)
        #expect(review.codes == [.unknownCall] && review.value("New Safe") == nil)
    }
}

struct TotalFeeTests {
    /// Each transaction has 500,000 gas, so 20 gwei is a fee of 0.01 ETH.
    func isRaised(_ count: UInt64, gwei: UInt64, _ call: Call, bumps: UInt64 = 0) throws -> Bool {
        let requests = (0..<count).flatMap { nonce in (0...bumps).map { request(call, nonce: nonce, gwei: gwei - $0) } }
        return try BatchReview(requests, knowing: friends).findings.contains { $0.code == .highTotalFee }
    }

    @Test func transactionsThatMoveNothingMaySpendTwoHighFees() throws {
        #expect(try !isRaised(20, gwei: 20, Call(to: me), bumps: 3) && isRaised(21, gwei: 20, Call(to: me)))
    }

    @Test func tokenPaymentsMaySpendTen() throws {
        let dust = Transfer(recipient: alice, asset: .token(usdc), amount: 1).call
        #expect(try !isRaised(100, gwei: 20, dust) && isRaised(101, gwei: 20, dust) && isRaised(5, gwei: 180, dust))
    }

    @Test func onlyCoinThatIsPaidToOthersExplainsMore() throws {
        #expect(try !isRaised(200, gwei: 20, Call(to: alice, value: ether)))
        #expect(try isRaised(200, gwei: 20, Call(to: me, value: ether)))
    }
}
