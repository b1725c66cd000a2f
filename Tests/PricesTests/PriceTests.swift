import Accounts
import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

@testable import Prices

private func price(_ text: String) throws -> Price { Price(try Quote(parsing: text)) }

@Test(arguments: [
    ("2000000000000000000", "2500.1", "USD", "5000.20"), ("5000000000000000", "1", "USD", "0.01"),
    ("4999999999999999", "1", "USD", "0.00"), ("-5000000000000000", "1", "USD", "-0.01"),
    ("1500000000000000000", "1", "JPY", "2"), ("1000000000000000000", "0.0005", "KWD", "0.001"),
])
func roundsHalfAMinorUnitAwayFromZero(amount: String, quote: String, currency: String, expected: String) throws {
    let value = try price(quote).value(of: SignedAmount(parsing: amount), decimals: 18, in: Currency(parsing: currency))
    #expect(value.number == expected)
}

@Test func aPriceOverTwoFeedsIsRoundedOnlyOnce() throws {
    let third = try price("1").times(price("3").inverse)
    let large = try SignedAmount(parsing: "3000000000000000000000000")
    #expect(try third.value(of: large, decimals: 0, in: .dollar).number == "1000000000000000000000000.00")
    #expect(try price("2").times(price("3").inverse).number(decimals: 8) == "0.66666667")
}

@Test(arguments: ["0", "0.000", "-1", "1e3", "", "123456789012345678901", "1,5"])
func refusesWhatIsNoPrice(text: String) {
    #expect(#expect(throws: Failure.self) { try Quote(parsing: text) }?.code == .badAmount)
}

@Test func aSumWithABlankIsBlankUnlessNothingWasHeld() throws {
    var sum = ValueSum(in: .dollar)
    try sum.add(Value(SignedAmount(5), in: .dollar), of: SignedAmount(1))
    try sum.add(nil, of: .zero)
    #expect(sum.total?.number == "0.05")
    try sum.add(nil, of: SignedAmount(1))
    try sum.add(Value(SignedAmount(5), in: .dollar), of: SignedAmount(1))
    #expect(sum.total == nil)
}

@Test func everyBuiltInTokenOutsideTestNetworksHasAFeed() {
    let unfed = Token.builtIn.filter { PriceFeed.dollarPath(of: .token($0.address), on: $0.chainID) == nil }
    #expect(unfed.map(\.chainID) == [11_155_111])
}

@Test(.needsVectors) func theFeedsAreThoseOfThePublicList() throws {
    let listed = try Vectors.cases("prices/feeds.json", under: "feeds")
    for feed in PriceFeed.builtIn {
        let row = try #require(
            try listed.first { try $0.required("chainId") == feed.chainID && $0.required("base") == feed.base })
        #expect(try row.required("proxy") == feed.proxy)
        #expect(try row.required("quote") == feed.quote)
    }
}

/// A phase has one long gap or a few short ones, and its end is known only roughly.
@Test(arguments: 0..<UInt64(200))
func bisectionFindsTheLastRoundAmongMissingOnes(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let count = random.int(in: 1...400)
    let gapStart = random.int(in: 2...400)
    let hasLongGap = seed.isMultiple(of: 2)
    let missing = Set(hasLongGap ? Array(gapStart...gapStart + 100) : (0..<10).map { _ in random.int(in: 2...400) })
    let numbers = (1...count).filter { !missing.contains($0) }.map(UInt64.init)
    let rounds = Dictionary(
        keepingFirst: numbers.map { ($0, Round(phase: 1, number: $0, answer: 1, updatedAt: 10 * $0)) })
    let moment = UInt64(random.int(in: 10...10 * count + 20))
    let end = UInt64(hasLongGap ? count + 1 : 4 * count)

    var search = RoundBisection(for: moment, from: Round(phase: 1, number: 1, answer: 1, updatedAt: 10), before: end)
    var steps = 0
    while case let probes = search.probes, !probes.isEmpty, steps < 100 {
        for number in probes { search.learn(rounds[number], at: number) }
        steps += 1
    }
    #expect(search.best.number == numbers.last { 10 * $0 <= moment })
    #expect(steps < 40)
}
