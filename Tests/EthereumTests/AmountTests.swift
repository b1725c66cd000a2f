import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

struct AmountTests {
    let ether = Denomination(symbol: "ETH", decimals: 18)
    let dollar = Denomination(symbol: "USDC", decimals: 6)

    @Test func nothingIsRoundedOnTheWay() throws {
        let amount = try ether.parse("1213.910141883648668948")
        #expect(amount.description == "1213910141883648668948")
        #expect(ether.format(amount) == "1213.910141883648668948 ETH")
        #expect(try ether.parse("21440").quantity == "0x48a43c54602f7000000")
    }

    @Test func aTokensDecimalsCount() throws {
        #expect(try dollar.parse("1000.12345").quantity == "0x3b9cac3a")
        #expect(try dollar.parse("1.500000000") == 1_500_000)
        expectFailure(.badAmount, mentioning: "more decimals than the 6 of USDC") { try dollar.parse("50.72137023") }
    }

    @Test(arguments: ["2.144E+4", "1,500", "", ".", "-1", "+1", "1.2.3", "0x10", "1 000", "１", "NaN", "1e3"])
    func whatCouldBeReadTwoWaysIsRefused(text: String) {
        expectFailure(.badAmount, mentioning: "not a plain decimal") { try ether.parse(text) }
    }

    @Test(
        arguments: [(0, "0"), (1, "0.000001"), (1_000_000, "1"), (10_500_000, "10.5"), (100_000_000, "100")]
            as [(UInt256, String)])
    func showsEveryDigitAndNoMore(amount: UInt256, text: String) {
        #expect(dollar.number(amount) == text)
    }

    @Test func feesNeedAUnit() throws {
        #expect(try Denomination.parseFeePerGas("1.5gwei") == 1_500_000_000)
        #expect(try Denomination.parseFeePerGas("7 Wei") == 7)
        expectFailure(.badAmount, mentioning: "no unit") { try Denomination.parseFeePerGas("30") }
        expectFailure(.badAmount, mentioning: "more decimals") { try Denomination.parseFeePerGas("0.5wei") }
    }

    @Test func overflowIsAnError() throws {
        let largest = "115792089237316195423570985008687907853269984665640564039457584007913129639935"
        #expect(try UInt256(parsing: largest) == .max)
        #expect(UInt256.max.description == largest)
        expectFailure(.badAmount, mentioning: "256 bits") { try UInt256(parsing: largest.dropLast() + "6") }
        expectFailure(.badAmount, mentioning: "256 bits") { try UInt256.max.plus(1) }
        expectFailure(.badAmount, mentioning: "256 bits") { try UInt256(high: 1 << 127, low: 0).times(2) }
        #expect(UInt256.max.plusOrMax(1) == .max)
        #expect(UInt256(1).minus(2) == nil)
    }

    @Test func textAndArithmeticUndoThemselves() throws {
        var generator = SeededGenerator(seed: 2)
        for _ in 0..<500 {
            let number = try #require(UInt256(bigEndian: generator.bytes(count: generator.int(in: 0...32))))
            let unit = Denomination(symbol: "X", decimals: UInt8(generator.int(in: 0...90)))
            #expect(try unit.parse(unit.number(number)) == number)
            #expect(try UInt256(quantity: number.quantity) == number)
            #expect(UInt256(bigEndian: number.minimalBytes) == number)
            #expect(number.minimalBytes.first != 0)

            let divisor = generator.next() | 1
            let (quotient, remainder) = number.divided(by: divisor)
            #expect(try quotient.times(divisor).plus(UInt256(remainder)) == number)
            #expect(try number.minus(quotient)?.plus(quotient) == number)
        }
    }
}
