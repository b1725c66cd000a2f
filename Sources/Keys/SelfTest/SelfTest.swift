import Codecs
import Failures
import Platform

/// Checks that this machine and these libraries compute what they should, before a key depends on them.
package enum SelfTest {
    package struct Result: Equatable {
        package let name: String
        package let passed: Bool
    }

    package static func run() throws -> [Result] {
        try run(KnownAnswer.all, random: Random.bytes(count:))
    }

    /// The signer calls this before it makes any key.
    package static func require() throws { try require(run()) }

    package static func require(_ results: [Result]) throws {
        let failed: [String] = results.filter { !$0.passed }.map(\.name)
        guard failed.isEmpty else {
            throw Failure(
                .selftest, "the self-test failed: \(failed.joined(separator: ", "))",
                next: "Make no keys on this machine; check the program's checksums, and test the memory")
        }
    }

    package static func run(_ answers: [KnownAnswer], random: (Int) throws -> Bytes) throws -> [Result] {
        try answers.map { Result(name: $0.name, passed: try $0.holds()) }
            + [Result(name: "random source", passed: looksRandom(try random(2048) + random(2048)))]
    }

    /// Catches a source that is stuck, repeats or leans; no test can show that one is unpredictable. Of 32,768 fair
    /// bits, the ones stray eight standard deviations from half less than once in 10¹⁴ tries.
    private static func looksRandom(_ sample: Bytes) -> Bool {
        let blocks: [Bytes] = sample.chunks(of: 16)
        let ones: Int = sample.reduce(0) { $0 + $1.nonzeroBitCount }
        return Set(blocks).count == blocks.count && abs(ones - 4 * sample.count) < 725
    }
}
