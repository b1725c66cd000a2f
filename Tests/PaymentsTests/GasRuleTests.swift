import Codecs
import Ethereum
import Node
import Testing

@testable import Accounts
@testable import Payments

private let bob = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
private let coinPayment = Call(to: bob, value: 1)
private let tokenPayment = Transfer(recipient: bob, asset: AssetID(contract: bob), amount: 1).call

private func need(
    _ call: Call, _ amsterdam: AmsterdamStatus, estimate: UInt64?, recipient: RecipientState? = nil,
    sendsAll: Bool = false
) -> GasNeed {
    var order = Order(call)
    order.sendsAll = sendsAll
    return GasRule(amsterdam: amsterdam, hasDriftingGas: false, blockGasLimit: 60_000_000)
        .need(of: order, estimate: estimate, recipient: recipient)
}

@Suite struct GasRules {
    @Test(arguments: [AmsterdamStatus.due, .active])
    func coinGetsRoomForANewAccountUnlessTheRecipientMustExist(status: AmsterdamStatus) {
        let toNew: UInt64 = status == .due ? 21_000 : 204_600
        #expect(need(coinPayment, status, estimate: toNew, recipient: .absent).required == 204_600)
        #expect(need(coinPayment, status, estimate: toNew, recipient: .absent, sendsAll: true).wanted == 204_600)
        #expect(need(coinPayment, status, estimate: 21_000, recipient: .funded).wanted == 204_600)
        #expect(need(coinPayment, status, estimate: 21_000, recipient: .funded, sendsAll: true).wanted == 21_000)
        #expect(need(coinPayment, status, estimate: 21_000, recipient: .established).wanted == 21_000)
    }

    @Test func aNetworkWithoutTheForkGetsNoRoomForIt() {
        #expect(need(coinPayment, .notExpected, estimate: 21_000).wanted == 21_000)
        #expect(need(tokenPayment, .notExpected, estimate: 35_000).wanted == 55_000)
    }

    /// Each cost is the estimate with its slots at Amsterdam's prices, 12,100 to rewrite and 110,020 to fill.
    @Test(arguments: [
        (AmsterdamStatus.due, 35_000, 147_120), (.due, 52_100, 147_120), (.due, 96_300, 367_160),
        (.active, 49_200, 147_120),
    ])
    func aTokenPaymentCoversTheForkAndAnEmptiedBalance(status: AmsterdamStatus, estimate: Int, cost: Int) {
        #expect(need(tokenPayment, status, estimate: UInt64(estimate)).wanted >= UInt64(cost))
    }

    @Test func aDeploymentCoversItsCodeAndACallItsData() {
        let code = Call(to: nil, data: Bytes(repeating: 1, count: 2000))
        #expect(need(code, .due, estimate: 485_000).required >= 24_000 + 183_600 + 32_000 + 2000 * 1530)
        let zeros = Call(to: bob, data: Bytes(repeating: 0, count: 50_000))
        #expect(need(zeros, .due, estimate: 221_000).wanted >= 15_000 + 64 * 50_000)
    }

    @Test func noLimitIsUnderWhatAnOldSignerExpects() {
        #expect(need(Call(to: bob), .active, estimate: 12_000).required == 21_000)
        #expect(need(Call(to: bob, data: [1]), .active, estimate: 15_064).required == 21_016)
    }

    @Test func theCeilingIsOsakasUntilTheForkOrTheNodeLiftsIt() {
        let call = Call(to: bob, data: [1])
        #expect(need(call, .due, estimate: 15_000_000).limit(atPrice: 1, budget: .max) == 1 << 24)
        #expect(need(call, .notExpected, estimate: 15_000_000).limit(atPrice: 1, budget: .max) == 1 << 24)
        #expect(need(call, .notExpected, estimate: 20_000_000).limit(atPrice: 1, budget: .max) == 25_000_000)
        #expect(need(call, .active, estimate: 55_000_000).limit(atPrice: 1, budget: .max) == 60_000_000)
        #expect(need(call, .due, estimate: .max).ceiling == 1 << 40)
    }

    @Test func onlyTheRoomGivesWayToTheFeeBudget() {
        let need = GasNeed(required: 100, wanted: 500, ceiling: 1000, isRaisedByFork: false)
        #expect(need.limit(atPrice: 10, budget: 9000) == 500)
        #expect(need.limit(atPrice: 10, budget: 3000) == 300)
        #expect(need.limit(atPrice: 10, budget: 10) == 100)
        #expect(need.limit(atPrice: 0, budget: 10) == 500)
        #expect(need.limit(atPrice: .max, budget: 10) == 100)
    }

    @Test func aFailureToTellFinalityMakesNothingFinal() throws {
        let arbitrum = try #require(Network.builtIn().first { $0.name == "arbitrum" })
        #expect(arbitrum.finalBlock(by: .unknown(RPCError(message: "internal error")), head: 10_000) == nil)
        #expect(arbitrum.finalBlock(by: .unsupported, head: 10_000) == 2800)
        #expect(arbitrum.finalBlock(by: .finalized(block: 5), head: 10_000) == 5)
    }
}
