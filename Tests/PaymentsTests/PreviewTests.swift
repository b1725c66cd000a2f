import Accounts
import Codecs
import Ethereum
import Failures
import Node
import Testing

@testable import Payments

private let us = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
private let pool = Address(constant: "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359")
private let usdc = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")
private let weth = Address(constant: "0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2")
private let traced: Address = SimulatedCall.coinTracer
private let logged: Address = TokenEvent.coinLogger

private func log(_ contract: Address, _ event: StaticString, _ topics: [Bytes], _ words: UInt256...) -> JSON {
    let all: [Bytes] = [ABIFunction(constant: event).topic.bytes] + topics
    return ["address": contract, "topics": all.map(\.prefixedHex), "data": words.flatMap(\.word).prefixedHex]
}

private func transfer(_ amount: UInt256, of contract: Address, from: Address, to: Address) -> JSON {
    log(contract, "Transfer(address,address,uint256)", [from.word, to.word], amount)
}

private func success(_ logs: [JSON]) throws -> SimulatedCall {
    try SimulatedCall(json: ["status": "0x1", "logs": logs])
}

private func changes(_ results: [SimulatedCall], of calls: [Call]) throws -> [BalanceChange]? {
    try BalanceChangeRule(account: us, wrappedCoins: [weth]).changes(by: calls, from: us, results: results)
}

private func changes(_ logs: JSON...) throws -> [BalanceChange]? {
    try changes([success(logs)], of: [Call(to: pool)])
}

private func change(_ amount: Int, _ contract: Address? = nil, item: UInt256? = nil) -> BalanceChange {
    BalanceChange(
        asset: AssetID(contract: contract), item: item,
        amount: SignedAmount(UInt256(UInt64(amount.magnitude)), isNegative: amount < 0))
}

@Suite struct BalanceChangeRules {
    @Test func aSwapIsNettedForOurAccountAlone() throws {
        let found = try changes(
            transfer(9500, of: usdc, from: us, to: pool), transfer(7, of: weth, from: pool, to: usdc),
            transfer(500, of: usdc, from: pool, to: us), transfer(3, of: traced, from: pool, to: us))
        #expect(found == [change(3), change(-9000, usdc)])
    }

    @Test func whatComesBackOrGoesToOurselvesIsNoChange() throws {
        let found = try changes(
            transfer(5, of: usdc, from: us, to: pool), transfer(5, of: usdc, from: pool, to: us),
            transfer(1, of: traced, from: us, to: us), transfer(0, of: weth, from: us, to: pool),
            log(usdc, "Approval(address,address,uint256)", [us.word, pool.word], 9))
        #expect(found == [])
    }

    @Test(arguments: [[traced], [logged], [traced, logged]])
    func eachPaymentOfCoinCountsOnceHoweverItIsLogged(sources: [Address]) throws {
        let payment: [JSON] = sources.map { transfer(2, of: $0, from: us, to: pool) }
        #expect(try changes([success(payment + payment)], of: [Call(to: pool, value: 2)]) == [change(-4)])
    }

    @Test func aDepositCountsOnlyOnAWrappedCoinThatLogsNoTransferForIt() throws {
        let deposit: (Address) -> JSON = { log($0, "Deposit(address,uint256)", [us.word], 4) }
        #expect(try changes(deposit(weth), deposit(pool)) == [change(4, weth)])
        #expect(try changes(deposit(weth), transfer(4, of: weth, from: .zero, to: us)) == [change(4, weth)])
    }

    @Test func eachNFTIsAChangeOfItsOwn() throws {
        let single: StaticString = "TransferSingle(address,address,address,uint256,uint256)"
        let found = try changes(
            log(pool, "Transfer(address,address,uint256)", [us.word, usdc.word, UInt256(1).word]),
            log(pool, single, [usdc.word, usdc.word, us.word], 2, 30))
        #expect(found == [change(-1, pool, item: 1), change(30, pool, item: 2)])
    }

    @Test func callsAddUp() throws {
        let result = try success([transfer(5, of: usdc, from: us, to: pool)])
        #expect(try changes([result, result], of: [Call(to: usdc), Call(to: usdc)]) == [change(-10, usdc)])
    }

    @Test func resultsThatTellOnlyAPartGiveNothing() throws {
        #expect(try changes([SimulatedCall(json: ["status": "0x0"])], of: [Call(to: pool)]) == nil)
        #expect(try changes([success([])], of: [Call(to: pool), Call(to: pool)]) == nil)
        #expect(try changes([success([])], of: [Call(to: pool, value: 1)]) == nil)
        #expect(try changes([success([])], of: [Call(to: us, value: 1)]) == [])
    }

    @Test func aSumThatOverflowsIsAFailure() {
        let flood: JSON = transfer(.max, of: pool, from: pool, to: us)
        #expect(throws: Failure.self) { try changes(flood, flood) }
    }
}

@Suite struct PreviewWording {
    private let known: [AssetInfo] = [
        AssetInfo(Token(chainID: 1, address: usdc, denomination: Denomination(symbol: "USDC", decimals: 2)))
    ]

    @Test func anUnverifiedSymbolIsQuotedAndKeptFromTheAmount() {
        let stated: [Address: Denomination] = [pool: Denomination(symbol: "USDC\n", decimals: 1)]
        let preview = Preview(of: us, changes: [change(15, pool), change(-150, usdc)], known: known, stated: stated)
        let gain: String = "+1.5 of the unverified token \(pool) (which calls itself \("USDC\n".quoted))"
        #expect(preview.sentence.hasSuffix(": -1.5 USDC, \(gain)."))
        #expect(!preview.sentence.contains("\n"))
    }

    @Test func aFloodOfLogsCannotCrowdOutAVerifiedToken() {
        let flood: [BalanceChange] = (0..<100).map { change(-1, pool, item: UInt256(UInt64($0))) }
        let preview = Preview(of: us, changes: flood + [change(-100, usdc)], known: known, stated: [:])
        #expect(preview.sentence.contains(": -1 USDC, -1 of NFT #0 of \(pool), "))
        #expect(preview.sentence.hasSuffix(", and 89 more."))
    }
}
