import Codecs
import Ethereum
import Node

/// One answer of a feed. Its proxy has had one aggregator in each phase, and each of those numbers its rounds from 1.
struct Round: Equatable, Sendable {
    let phase: UInt16
    let number: UInt64
    /// The answer is nil if it is negative or absurdly large.
    let answer: UInt64?
    let updatedAt: UInt64

    var id: UInt256 { Self.id(phase: phase, number: number) }

    fileprivate static func id(phase: UInt16, number: UInt64) -> UInt256 {
        UInt256(high: 0, low: UInt128(phase) << 64 | UInt128(number))
    }
}

extension Round {
    /// Reads `(roundId, answer, startedAt, updatedAt, answeredInRound)`. For a round that it lacks, an aggregator
    /// either reverts or returns zeros.
    init?(returned data: Bytes?) {
        guard let data, data.count >= 160 else { return nil }
        let words: [Bytes] = data.chunks(of: 32)
        guard let updatedAt = UInt256(bigEndian: words[3])?.asUInt64, updatedAt > 0 else { return nil }
        self.init(
            phase: UInt16(lastBytesOf: words[0][22..<24]), number: UInt64(lastBytesOf: words[0][24...]),
            answer: UInt256(bigEndian: words[1])?.asUInt64, updatedAt: updatedAt)
    }
}

// Aggregators can refuse contracts as callers, so these calls never go through Multicall3.
extension PriceFeed {
    private static let latestRoundData = ABIFunction(constant: "latestRoundData()")
    private static let getRoundData = ABIFunction(constant: "getRoundData(uint80)")
    private static let decimalsFunction = ABIFunction(constant: "decimals()")

    var decimals: Query<UInt8?> { call(Self.decimalsFunction).map { $0.word?.asUInt64.flatMap(UInt8.init(exactly:)) } }
    var latestRound: Query<Round?> { call(Self.latestRoundData).map { Round(returned: $0.output) } }

    func round(_ number: UInt64, ofPhase phase: UInt16) -> Query<Round?> {
        call(Self.getRoundData, .uint(Round.id(phase: phase, number: number))).map { result in
            Round(returned: result.output).map {
                Round(phase: phase, number: number, answer: $0.answer, updatedAt: $0.updatedAt)
            }
        }
    }

    private func call(_ function: ABIFunction, _ arguments: ABIValue...) -> Query<Execution<Bytes>> {
        .call(Call(to: proxy, data: function.calldata(arguments)))
    }
}
