import Codecs
import Ethereum

/// Chooses the fragments that a part mixes. Every UR implementation must make the same draws, down to the rounding of
/// doubles.
package struct FragmentChooser {
    private let stream: Frame.Stream
    private let degrees: AliasSampler

    package init(for stream: Frame.Stream) {
        self.stream = stream
        degrees = AliasSampler(weights: (0..<stream.fragmentCount).map { 1 / Double($0 + 1) })
    }

    package func fragments(inPart number: UInt32) throws -> [Int] {
        guard number > stream.fragmentCount else { return [Int(number) - 1] }
        var random = try Xoshiro(seed: number.bigEndianBytes + stream.checksum.bigEndianBytes)
        let degree: Int = 1 + degrees.sample(using: &random)
        return random.pick(degree, from: Array(0..<stream.fragmentCount))
    }
}

/// Xoshiro256**. It only spreads fragments; nothing secret depends on it.
package struct Xoshiro {
    private var state: (a: UInt64, b: UInt64, c: UInt64, d: UInt64)

    package init(seed: Bytes) throws {
        let words: [UInt64] = try OpenSSLHash.sha256.hash(seed).chunks(of: 8).map(UInt64.init(lastBytesOf:))
        state = (words[0], words[1], words[2], words[3])
    }

    package mutating func next() -> UInt64 {
        let (a, b, c, d) = state
        state = (a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), (b ^ d).rotated(45))
        return (b &* 5).rotated(7) &* 9
    }

    mutating func unit() -> Double { Double(next()) / 0x1p64 }

    package mutating func below(_ bound: Int) -> Int { min(Int(unit() * Double(bound)), bound - 1) }

    package mutating func pick(_ count: Int, from items: [Int]) -> [Int] {
        var rest: [Int] = items
        return (0..<count).map { _ in rest.remove(at: below(rest.count)) }
    }
}

/// Draws an index with the odds of its weight, by the alias method.
package struct AliasSampler {
    private var keep: [Double]
    private var alias: [Int]

    package init(weights: [Double]) {
        let total: Double = weights.reduce(0, +)
        var odds: [Double] = weights.map { $0 * Double(weights.count) / total }
        var small: [Int] = odds.indices.reversed().filter { odds[$0] < 1 }
        var large: [Int] = odds.indices.reversed().filter { odds[$0] >= 1 }
        keep = weights.map { _ in 1 }
        alias = weights.map { _ in 0 }
        while let lesser = small.popLast(), let greater = large.popLast() {
            keep[lesser] = odds[lesser]
            alias[lesser] = greater
            odds[greater] += odds[lesser] - 1
            if odds[greater] < 1 { small.append(greater) } else { large.append(greater) }
        }
    }

    package func sample(using random: inout Xoshiro) -> Int {
        let index: Int = random.below(keep.count)
        return random.unit() < keep[index] ? index : alias[index]
    }
}
