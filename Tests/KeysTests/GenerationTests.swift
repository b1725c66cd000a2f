import Codecs
import Keys
import Platform
import TestSupport
import Testing

struct GenerationTests {
    @Test func selfTestPassesHere() throws {
        let results = try SelfTest.run()
        #expect(results.count == 13)
        #expect(results.filter { !$0.passed } == [])
    }

    @Test func aWrongAnswerBlocksGeneration() throws {
        let results = try SelfTest.run([KnownAnswer("adding", "02") { try Secret(copying: [3]) }], random: Random.bytes)
        expectFailure(.selftest, mentioning: "failed: adding.") { try SelfTest.require(results) }
    }

    @Test func aBadRandomSourceBlocksGeneration() throws {
        let replayed = try Random.bytes(count: 2048)
        let sources: [(Int) throws -> Bytes] = [
            { Bytes(repeating: 0x55, count: $0) }, { _ in replayed }, { try Random.bytes(count: $0).map { $0 | 1 } },
        ]
        for source in sources {
            expectFailure(.selftest, mentioning: "random source") {
                try SelfTest.require(SelfTest.run([], random: source))
            }
        }
    }

    @Test(arguments: ["123456", "1 2 3\r\n4,5,6\n"]) func diceGiveWhatSha256sumDoes(rolls: String) throws {
        #expect(
            try Dice.mix(kernel: Secret(copying: 0..<32), rolls: secret(rolls)).revealed.hex
                == "b274cdaf9d807a8dcd345a813cf92c7b86917d4bdfd2f9d99831b2560c486f7f")
    }

    @Test(arguments: [("", "no rolls"), ("12 70", "roll 3 is not"), ("1o", "roll 2 is not")])
    func refusesWhatNoDieShows(rolls: String, reason: String) {
        expectFailure(.malformed, mentioning: reason) {
            try Dice.mix(kernel: Secret(copying: 0..<32), rolls: secret(rolls))
        }
    }
}
