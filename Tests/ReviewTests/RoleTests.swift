import Codecs
import Envelope
import Ethereum
import Review
import TestSupport
import Testing

@testable import AddressBook

let aave = Address(constant: "0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2")

/// What the roles give to the totals and the policy, and whom they take for a stranger.
struct RoleTests {
    let router = Address(constant: "0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45")

    func supply(at pool: Address = aave, for party: Address) throws -> Call {
        try call(pool, "supply(address,uint256,address,uint16)", usdc, 5, party, 0)
    }

    func vouching(for functions: String...) throws -> ReviewContext {
        var knowledge = friends
        let parsed = try functions.map(ABIFunction.init(parsing:))
        knowledge.contracts = [KnownContract(name: "vault", chainID: 1, address: contract, functions: parsed)]
        return knowledge
    }

    @Test func aSupplyIsAPaymentToThePoolOrToTheStrangerWhoGainsByIt() throws {
        for (party, payee) in [(me, aave), (alice, aave), (stranger, stranger)] {
            let review = try review(supply(for: party))
            #expect(review.outflows == [Outflow(.payment, 5, of: usdc, to: payee)])
            #expect(review.isCountable && review.counterparties == [aave])
            #expect(review.codes == (party == stranger ? [.strangerBenefits] : []))
        }
    }

    @Test func aWithdrawalIsAPaymentUnlessItComesHome() throws {
        for party in [me, alice, stranger] {
            let review = try review(call(aave, "withdraw(address,uint256,address)", usdc, 5, party))
            #expect(review.outflows == (party == me ? [] : [Outflow(.payment, 5, of: usdc, to: party)]))
        }
    }

    @Test func aSwapCountsTheMostThatItMayCost() throws {
        let swap = try call(
            router, "swapTokensForExactTokens(uint256,uint256,address[],address)", ether, 9, "[\(usdc),\(weth)]", me)
        let review = try review(swap)
        #expect(review.outflows == [Outflow(.payment, 9, of: usdc, to: router)])
        #expect(review.isCountable && review.findings.isEmpty)
    }

    @Test func aSafeIsNoStrangerToItselfButAPublicForwarderIs() throws {
        #expect(try review(safeTransaction(supply(for: safe))).codes == [])
        let data = try supply(for: multicall3).data.prefixedHex
        let relayed = try review(call(multicall3, "aggregate((address,bytes)[])", "[(\(aave),\(data))]"))
        #expect(relayed.codes.contains(.strangerBenefits))
    }

    @Test func aRowIsBelievedOnlyAtAKnownContract() throws {
        let unknown = try review(supply(at: contract, for: me))
        #expect(unknown.codes == [.unknownCall] && !unknown.isCountable && !unknown.shown.mentions("Aave"))
        let known = try review(supply(at: contract, for: me), knowing: vouching())
        #expect(known.codes == [] && known.isCountable && known.summary.mentions("\(contract) (contract vault)"))
    }

    @Test func aVouchedFunctionIsReadAndItsAddressesAreStillJudged() throws {
        let knowledge = try vouching(for: "bridge(address to)")
        let home = try review(call(contract, "bridge(address)", me, value: 3), knowing: knowledge)
        #expect(home.codes == [] && !home.isCountable && home.outflows == [Outflow(.payment, 3, of: nil, to: contract)])
        #expect(
            try review(call(contract, "bridge(address)", stranger), knowing: knowledge).codes == [.strangerBenefits])
        #expect(try review(call(contract, "other(address)", me), knowing: knowledge).codes == [.unknownCall])
    }

    @Test func aVouchedFunctionThatPaysTheZeroAddressBurns() throws {
        let burning = try call(contract, "bridge(address)", Address.zero, value: 3)
        #expect(try review(burning, knowing: vouching(for: "bridge(address to)")).dangers == [.burnAddress])
    }

    @Test(arguments: [(0, []), (ether, [.strangerBenefits])] as [(UInt256, [Finding.Code])])
    func coinThatAProtocolHasNoUseForMayGoToAStranger(value: UInt256, codes: [Finding.Code]) throws {
        let swap = try call(
            Address(constant: "0x111111125421cA6dc452d289314280a0f8842A65"),
            "swap(address,(address,address,address,address,uint256,uint256,uint256),bytes)", stranger,
            "(\(usdc),\(weth),\(stranger),\(me),5,\(ether),0)", "0x", value: value)
        let positions = Address(constant: "0xC36442b4a4522E871399CD717aBDD847Ab11FE88")
        let revocation = try call(positions, "setApprovalForAll(address,bool)", alice, false).data
        let batch = try call(positions, "multicall(bytes[])", "[\(revocation.prefixedHex)]", value: value)
        for call in [swap, batch] { #expect(try review(call).codes == codes) }
    }

    @Test(arguments: [(1, []), (3, [.strangerBenefits])] as [(Int, [Finding.Code])])
    func extraCoinIsOutsideA1inchSwapsMinimum(flags: Int, codes: [Finding.Code]) throws {
        let swap = try call(
            Address(constant: "0x111111125421cA6dc452d289314280a0f8842A65"),
            "swap(address,(address,address,address,address,uint256,uint256,uint256),bytes)", stranger,
            "(\(Address.zero),\(usdc),\(stranger),\(me),1,3000000000,\(flags))", "0x", value: ether)
        let review = try review(swap)
        #expect(review.codes == codes && review.isCountable == codes.isEmpty)
    }

    @Test func aNumberedTokenCanBeMisdirected() throws {
        let transfer = try call(contract, "transfer(address,uint256,uint256)", usdc, 1, 5)
        #expect(try review(transfer, knowing: vouching()).codes == [.misdirected])
    }

    @Test func aBatchWhoseReadingStopsMayHideAnApproval() throws {
        let approval = try call(usdc, "approve(address,uint256)", stranger, UInt256.max).data
        let uneven = try call(me, "executeBatch(address[],bytes[])", "[\(usdc)]", "[\(approval.prefixedHex),0x]")
        let noDelegations = UInt256(32).word + UInt256(0).word
        let packed = usdc.bytes + UInt256(0).word + approval
        let redemption = try call(
            Address(constant: "0xdb9B1e94B5b69Df7e401DDbedE43491141047dB3"),
            "redeemDelegations(bytes[],bytes32[],bytes[])", "[\(noDelegations.prefixedHex)]",
            "[\(UInt256(0).word.prefixedHex)]", "[\(packed.prefixedHex)]")
        for batch in [uneven, redemption] { #expect(try review(batch).dangers == [.unlimitedApproval]) }
    }

    @Test func aDomainWithNoNameCanBeALookalike() throws {
        let data = try typedData("Order(uint256 id)", for: forger, ["id": 1])
        #expect(try review(data).dangers == [.lookalikeAddress])
    }

    @Test func aContactOfOneChainHasLookalikesInABatchThatLeavesIt() throws {
        let requests = [
            request(Call(to: forger, value: 1)), request(Call(to: alice, value: 1), nonce: 1),
            Request(from: me, payload: .personalMessage(Bytes("Hello".utf8))),
        ]
        let contacts = [Contact(name: "Alice", address: alice, chainIDs: [1])]
        let batch = try BatchReview(requests, knowing: ReviewContext(contacts: contacts, narrowedTo: requests))
        #expect(batch.reviews[0].dangers == [.lookalikeAddress] && batch.newRecipients == [forger, alice])
    }

    @Test func onlyAKnownSpenderIsNotNew() throws {
        let settlement = Address(constant: "0x9008D19f58AAbD9eD0D60971565AA8510560ab41")
        for (spender, isNew) in [
            (alice, false), (aave, false), (contract, false), (stranger, true), (settlement, true),
        ] {
            let review = try review(call(usdc, "approve(address,uint256)", spender, 1), knowing: vouching())
            #expect(review.codes == (isNew ? [.newSpender] : []))
        }
    }

    @Test func aRouterIsNoKnownSpenderOfAPosition() throws {
        let positions = Address(constant: "0xC36442b4a4522E871399CD717aBDD847Ab11FE88")
        #expect(try review(call(positions, "approve(address,uint256)", router, 7)).codes.contains(.newSpender))
    }

    @Test(arguments: [
        ("999999999999999999999", false), ("1000000000000000000000", true), ("0xffffffffffffffffffffffff", true),
    ])
    func anAllowanceAboveAnySupplyIsUnlimited(amount: String, isUnlimited: Bool) throws {
        let number = try #require(UInt256(decimalOrHex: amount))
        let review = try review(call(usdc, "approve(address,uint256)", alice, number))
        #expect(review.codes == (isUnlimited ? [.unlimitedApproval] : []))
    }

    @Test func fundsForATokensOrAProtocolsContractAreMisdirected() throws {
        let payments = [(usdc, AssetID.coin), (weth, .token(usdc)), (aave, .token(usdc))]
        for (recipient, asset) in payments {
            #expect(try review(Transfer(recipient: recipient, asset: asset, amount: 1).call).codes == [.misdirected])
        }
        #expect(try review(Call(to: weth, value: 1)).codes == [])
    }

    @Test func aPlainPaymentToLidoIsAStake() throws {
        let lido = Address(constant: "0xae7ab96520DE3A18E5e111B5EaAb095312D7fE84")
        #expect(try review(Call(to: lido, value: 1)).codes == [])
        #expect(try review(Transfer(recipient: lido, asset: .token(usdc), amount: 1).call).codes == [.misdirected])
    }

    @Test func aProtocolThatIsAContactIsStillChecked() throws {
        let settlement = Address(constant: "0x9008D19f58AAbD9eD0D60971565AA8510560ab41")
        for contact in [aave, router, weth, settlement] {
            let knowledge = ReviewContext(contacts: [Contact(name: "protocol", address: contact)])
            let payment = Transfer(recipient: contact, asset: .token(usdc), amount: 1).call
            #expect(try review(payment, knowing: knowledge).codes == [.misdirected])
            let approval = try review(call(usdc, "approve(address,uint256)", contact, 1), knowing: knowledge)
            #expect(approval.codes == (contact == settlement ? [.newSpender] : []))
        }
    }

    @Test func aTokenOfAnotherChainIsMisdirected() throws {
        let onBase = Address(constant: "0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913")
        let review = try review(Transfer(recipient: alice, asset: .token(onBase), amount: 1).call)
        #expect(review.codes == [.unknownToken, .misdirected])
    }

    @Test func knownContractsHaveLookalikesButSmallNumbersAreNone() throws {
        let pool = Address(constant: "0x878712121212121212121212121212121212a4e2")
        #expect(try review(supply(at: pool, for: me)).dangers == [.lookalikeAddress])
        #expect(try review(call(usdc, "approve(address,uint256)", pool, 1)).dangers == [.lookalikeAddress])
        // These are the last digits of Permit2, whose address starts with zeros.
        #expect(try review(call(contract, "mystery(uint256)", 0x8ba3)).dangers == [])
    }

    @Test func aZeroReferrerIsNoDangerWhereARowExpectsAReceiver() throws {
        #expect(try review(call(contract, "deposit(uint256,address)", 5, Address.zero)).dangers == [])
    }
}

struct DescribedRoleTests {
    func review(_ minimum: UInt256, to receiver: Address, referrer: Address = .zero, label: String = "Minimum") throws
        -> Review
    {
        let descriptor = try ContractDescriptor(
            json: json(
                """
                {"context": {"contract": {"deployments": [{"chainId": 1, "address": "\(contract)"}]}},
                 "metadata": {"owner": "Market"},
                 "display": {"formats": {
                  "trade(address[] path,uint256 sold,uint256 least,uint256 to,address referrer)": {
                   "intent": "Trade", "fields": [
                     {"path": "sold", "label": "Amount to Send", "format": "tokenAmount",
                      "params": {"tokenPath": "path.[0]"}},
                     {"path": "least", "label": "\(label)", "format": "tokenAmount",
                      "params": {"tokenPath": "path.[-1]"}},
                     {"path": "to.[-20:]", "label": "To", "format": "addressName"},
                     {"path": "referrer", "visible": "never"}]}}}}
                """))
        var knowledge = friends
        knowledge.descriptors = [descriptor]
        let trade = try call(
            contract, "trade(address[],uint256,uint256,uint256,address)", "[\(usdc),\(safe),\(weth)]", 5, minimum,
            UInt256(bigEndian: receiver.bytes) ?? 0, referrer)
        return try ReviewTests.review(trade, knowing: knowledge)
    }

    @Test func anOrdinaryTradeRaisesNothingAndCountsWhatIsSent() throws {
        let review = try review(ether, to: me)
        #expect(review.codes == [] && !review.isCountable)
        #expect(review.outflows == [Outflow(.payment, 5, of: usdc, to: contract)])
    }

    @Test func aStrangerInAnyOpenRoleBenefits() throws {
        #expect(try review(ether, to: me, referrer: stranger).codes == [.strangerBenefits])
        let review = try review(ether, to: stranger)
        #expect(review.codes == [.strangerBenefits])
        #expect(review.summary.hasSuffix("To \(stranger). The contract is \(contract) (Market)."))
    }

    @Test(arguments: ["Minimum", "Amount to Receive", "Order purchasing amt"])
    func aReturnOfDustIsNoMinimum(label: String) throws {
        #expect(try review(1, to: me, label: label).codes == [.noMinimum])
    }

    @Test func aDescriptorMakesARowReadableAndAddsItsSentence() throws {
        let descriptor = try ContractDescriptor(
            json: json(
                """
                {"context": {"contract": {"deployments": [{"chainId": 1, "address": "\(contract)"}]}},
                 "metadata": {"owner": "Vault"},
                 "display": {"formats": {"deposit(uint256 assets,address receiver)": {"intent": "Save", "fields": [
                   {"path": "assets", "label": "Sum", "format": "tokenAmount", "params": {"token": "\(usdc)"}}]}}}}
                """))
        let deposit = try call(contract, "deposit(uint256,address)", 2_000_000, me)
        let review = try ReviewTests.review(deposit, knowing: ReviewContext(descriptors: [descriptor]))
        #expect(review.codes == [] && !review.isCountable)
        #expect(review.summary.hasSuffix("Save: Sum 2 USDC. The contract is \(contract) (Vault)."))
    }
}
