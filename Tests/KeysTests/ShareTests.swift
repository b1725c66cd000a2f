import Codecs
import Failures
import Keys
import Platform
import TestSupport
import Testing

struct ShareTests {
    func combine(_ shares: [String], passphrase: String? = nil) throws -> MasterSecret {
        try MasterSecret(typedShares: secret(shares.joined(separator: "\n")), passphrase: passphrase.map(secret(_:)))
    }

    func split(_ threshold: Int, of count: Int, size: UInt8 = 16) throws -> [String] {
        try MasterSecret(Secret(copying: 0..<size)).split(threshold: threshold, count: count).map(\.revealedText)
    }

    static let reasons = [
        ("invalid checksum", "checksum"), ("invalid padding", "padding"), ("Basic sharing", "too few"),
        ("different", "not of one set"), ("mismatching", "not of one set"), ("greater group threshold", "more groups"),
        ("duplicate member", "not of one set"), ("invalid digest", "not of one set"), ("nsufficient number", "too few"),
        ("insufficient length", "19 words"), ("invalid master secret length", "padding"),
    ]

    @Test(.needsVectors) func matchesTrezorsVectors() throws {
        for vector in try Vectors.cases("hd/slip39.json") {
            let fields = try [JSON](json: vector)
            let (title, shares, expected) = try (
                String(json: fields[0]), [String](json: fields[1]), String(json: fields[2])
            )
            if expected.isEmpty {
                let reason = try #require(Self.reasons.first { title.mentions($0.0) }?.1, "\(title)")
                let code: FailureCode = reason == "too few" ? .incomplete : .badMnemonic
                expectFailure(code, mentioning: reason, "\(title)") { try combine(shares, passphrase: "TREZOR") }
            } else {
                let seed = try combine(shares, passphrase: "TREZOR").bytes
                #expect(seed.revealed.hex == expected, "\(title)")
                #expect(try ExtendedPrivateKey(seed: seed).equals(xprv: String(json: fields[3])), "\(title)")
            }
        }
    }

    @Test(arguments: [(1, 1, 16), (2, 3, 16), (3, 5, 32), (2, 2, 24), (16, 16, 64)] as [(Int, Int, UInt8)])
    func enoughSharesGiveTheSecretAndFewerDoNot(threshold: Int, count: Int, size: UInt8) throws {
        var generator = SeededGenerator(seed: 39)
        let shares = try split(threshold, of: count, size: size).shuffled(using: &generator)
        #expect(try combine(Array(shares.prefix(threshold))).bytes.revealed == Bytes(0..<size))
        #expect(try combine(shares).bytes.revealed == Bytes(0..<size))
        if threshold > 1 { expectFailure(.incomplete) { try combine(Array(shares.prefix(threshold - 1))) } }
    }

    @Test func gathersSharesOneByOne() throws {
        let shares = try split(2, of: 3)
        var set = ShareSet()
        try set.add(typed: secret(shares[2]))
        try set.add(typed: secret(shares[2].uppercased()))
        #expect(!set.isComplete && set.progress == "1 of 2 shares")
        try set.add(typed: secret(shares[0].split(separator: " ").map { $0.prefix(4) }.joined(separator: ",\n")))
        #expect(set.isComplete)
        #expect(try set.masterSecret(passphrase: nil).bytes.revealed == Bytes(0..<16))
    }

    @Test func namesTheShareThatIsWrong() throws {
        let shares = try split(2, of: 3)
        let words = shares[1].split(separator: " ")
        let misspelt = (words[..<6] + ["xylophone"] + words[7...]).joined(separator: " ")
        expectFailure(.badMnemonic, mentioning: "share 2: word 7 is not") { try combine([shares[0], misspelt]) }
        let short = words.dropLast().joined(separator: " ")
        expectFailure(.badMnemonic, mentioning: "share 2: the share has 19 words") { try combine([shares[0], short]) }
        expectFailure(.badMnemonic, mentioning: "0 words") { try combine([]) }
    }

    @Test(arguments: [(0, 0), (0, 3), (1, 3), (4, 3), (2, 17), (-1, 1)])
    func refusesASplitThatSLIP39Forbids(threshold: Int, count: Int) {
        expectFailure(.usage) { try split(threshold, of: count) }
    }
}
