import Codecs
import Envelope
import Ethereum
import Review
import TestSupport
import Testing

struct CallTests {
    let unlimited = UInt256(high: 1, low: 0)

    @Test func everyFormOfApprovalCanBeUnlimited() throws {
        for name in ["approve", "increaseAllowance", "increaseApproval"] {
            #expect(
                try review(call(usdc, "\(name)(address,uint256)", alice, unlimited)).codes == [.unlimitedApproval])
        }
        let inPermit2 = try review(
            call(permit2, "approve(address,address,uint160,uint48)", usdc, alice, unlimited, 0))
        #expect(inPermit2.codes == [.unlimitedApproval])
    }

    @Test func aRevocationLetsNothingOut() throws {
        for revocation in [
            try call(usdc, "approve(address,uint256)", stranger, 0),
            try call(contract, "setApprovalForAll(address,bool)", stranger, false),
        ] {
            let review = try review(revocation)
            #expect(review.summary.hasPrefix("Stop \(stranger)") && review.outflows.isEmpty && review.findings.isEmpty)
        }
    }

    @Test func approvingZeroOfAnUnknownContractMayGiveAwayAnNFT() throws {
        let review = try review(call(contract, "approve(address,uint256)", stranger, 0))
        #expect(review.summary.mentions("NFT number 0") && review.outflows.map(\.party) == [stranger])
    }

    /// Older tokens ignore what stands in an address's padding.
    @Test func aCrookedEncodingDoesNotLowerADanger() throws {
        var approval = try call(usdc, "approve(address,uint256)", stranger, UInt256.max)
        approval.data[4] = 1
        #expect(try review(approval).codes == [.unknownCall, .unlimitedApproval])

        var execution = try execTransaction(Call(to: stranger), operation: 1)
        execution.data[4] = 1
        #expect(try review(execution).codes == [.unknownCall, .delegatecall])
    }

    @Test func leftoverBytesAndCoinThatGoesAlongAreShown() throws {
        var payment = Transfer(recipient: alice, asset: .token(usdc), amount: 1).call
        payment.data += [0xca, 0xfe]
        payment.value = ether
        let review = try review(payment)
        #expect(review.value("Extra bytes") == "0xcafe")
        #expect(
            review.outflows == [Outflow(.payment, 1, of: usdc, to: alice), Outflow(.payment, ether, of: nil, to: usdc)])
    }

    @Test func nftsAreCounted() throws {
        let one = try review(call(contract, "safeTransferFrom(address,address,uint256)", me, alice, 42))
        #expect(one.summary == "Send the NFT number 42 of the collection \(contract) to \(alice) (contact Alice).")
        #expect(one.outflows == [Outflow(.nft, 1, of: contract, to: alice)] && one.findings.isEmpty)

        let many = try review(
            call(
                contract, "safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)", me, forger, "[1,2]",
                "[10,5]", "0x"))
        #expect(many.outflows == [Outflow(.nft, 15, of: contract, to: forger)] && many.dangers == [.lookalikeAddress])
        #expect(
            try review(call(contract, "setApprovalForAll(address,bool)", alice, true)).codes == [.unlimitedApproval])
    }

    @Test func onlyTheKnownWrapperWraps() throws {
        #expect(try review(call(weth, "deposit()", value: ether)).summary == "Wrap 1 ETH into 1 WETH.")
        #expect(try review(call(weth, "withdraw(uint256)", ether)).summary == "Unwrap 1 WETH into 1 ETH.")
        #expect(try review(call(contract, "deposit()", value: ether)).codes == [.unknownCall])
    }

    @Test func aMulticallIsOpened() throws {
        let approval = try call(usdc, "approve(address,uint256)", stranger, UInt256.max).data.prefixedHex
        let review = try review(call(usdc, "multicall(uint256,bytes[])", 99, "[0x12345678, \(approval)]"))
        #expect(review.codes == [.unknownCall, .newSpender, .unlimitedApproval])
        #expect(review.value("[2] Spender") == "\(stranger)" && review.value("deadline") == "99")
    }

    @Test func coinThatMulticall3PassesOnCountsOnce() throws {
        func aggregate(_ target: Address, value: UInt256) throws -> Review {
            try review(
                call(target, "aggregate3Value((address,bool,uint256,bytes)[])", "[(\(alice),false,3,0x)]", value: value)
            )
        }
        #expect(try aggregate(multicall3, value: 3).outflows == [Outflow(.payment, 3, of: nil, to: alice)])
        #expect(try aggregate(multicall3, value: 4).outflows.last == Outflow(.payment, 4, of: nil, to: multicall3))
        #expect(try aggregate(contract, value: 3).codes == [.unknownCall])
    }

    @Test func noArrangementOfRelaysCountsLessCoinThanIsSent() throws {
        func aggregate(_ inner: Call, mayFail: Bool) throws -> Call {
            let record = "[(\(inner.to ?? .zero),\(mayFail),\(inner.value),\(inner.data.prefixedHex))]"
            return try call(multicall3, "aggregate3Value((address,bool,uint256,bytes)[])", record, value: inner.value)
        }
        var generator = SeededGenerator(seed: 7)
        for _ in 0..<60 {
            var outer = try [Call(to: alice, value: ether), multiSend([])][generator.int(in: 0...1)]
            outer.value = ether
            for _ in 0..<generator.int(in: 1...3) {
                let choice = generator.int(in: 0...3)
                outer =
                    choice < 2
                    ? try aggregate(outer, mayFail: choice == 1) : try multiSend([outer], operation: UInt8(choice - 2))
                outer.value = ether
            }
            #expect(try review(outer).outflows.contains { $0.asset.id == .coin && $0.amount == ether })
        }
        let stranded = try review(aggregate(Call(to: alice, value: ether), mayFail: true))
        #expect(stranded.dangers == [.burnAddress] && !stranded.isCountable)
    }

    @Test func whatARelayGetsIsGivenAway() throws {
        let wrapping = "[(\(weth),false,1,\(try call(weth, "deposit()").data.prefixedHex))]"
        for loss in [
            try call(multicall3, "aggregate3Value((address,bool,uint256,bytes)[])", wrapping, value: 1),
            try call(usdc, "approve(address,uint256)", multicall3, 1),
            try call(usdc, "transfer(address,uint256)", callOnly, 1),
        ] {
            #expect(try review(loss).dangers == [.burnAddress])
        }
    }

    @Test func aTokenWithNoDecimalsMayBeAnNFT() throws {
        let art = Token(chainID: 1, address: contract, denomination: Denomination(symbol: "ART", decimals: 0))
        let review = try review(
            call(contract, "approve(address,uint256)", stranger, 0), knowing: ReviewContext(tokens: [art]))
        #expect(review.summary.mentions("NFT number 0") && review.outflows.map(\.party) == [stranger])
    }

    @Test func aLookalikeIsFoundInACallThatCannotBeRead() throws {
        var payment = Transfer(recipient: forger, asset: .token(usdc), amount: 1).call
        payment.data[4] = 1
        #expect(try review(payment).dangers == [.lookalikeAddress])
    }

    @Test func anNFTsRecipientIsRememberedAndAPaymentOfNothingMakesNoPayee() throws {
        func nft(to recipient: Address, nonce: UInt64) throws -> Request {
            request(try call(contract, "safeTransferFrom(address,address,uint256)", me, recipient, nonce), nonce: nonce)
        }
        let past = [try nft(to: alice, nonce: 0), request(Call(to: stranger), nonce: 1)]
        let knowledge = ReviewContext(past: try past.map { PastRequest(try review($0)) })
        #expect(try review(nft(to: forger, nonce: 2), knowing: knowledge).codes == [.lookalikeAddress])
        #expect(try review(nft(to: alice, nonce: 2), knowing: knowledge).codes == [])
        let payment = request(Call(to: stranger, value: 1), nonce: 2)
        #expect(try BatchReview([payment], knowing: knowledge).newRecipients == [stranger])
    }

    @Test func nestingPastTheLimitIsRefused() throws {
        func nested(_ depth: Int) throws -> Call {
            let function = try ABIFunction(parsing: "multicall(bytes[])")
            let approval = try call(usdc, "approve(address,uint256)", stranger, UInt256.max)
            return (0..<depth).reduce(approval) { inner, _ in
                Call(to: usdc, data: function.calldata([.list([.bytes(inner.data)])]))
            }
        }
        #expect(try review(nested(64)).codes == [.newSpender, .unlimitedApproval])
        expectFailure(.limit, mentioning: "64 levels") { try review(nested(65)) }
    }

    @Test func aCallPaddedPastReadingKeepsItsDanger() throws {
        var approval = try call(usdc, "approve(address,uint256)", stranger, 1)
        approval.data += Bytes(repeating: 0, count: 4 << 20)
        #expect(try review(approval).dangers == [.unlimitedApproval])
    }

    @Test func hugeDataIsCoveredByItsHash() throws {
        let data = Bytes(repeating: 7, count: 100_000)
        let review = try review(Call(to: contract, data: data))
        #expect(review.shown.mentions("100000 bytes, with the Keccak-256 hash \(Hash(keccak: data))"))
        #expect(review.shown.utf8.count < 2000)
    }
}
