import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// An account's nonce and coin balance at the end of one block.
package struct StatePoint: Equatable {
    package let block: UInt64
    package let nonce: UInt64
    package let balance: UInt256

    package init(block: UInt64, nonce: UInt64, balance: UInt256) {
        self.block = block
        self.nonce = nonce
        self.balance = balance
    }
}

/// The blocks after one known state of an account, up to and with another.
package struct StateSpan: Equatable {
    /// With this many probes in a round, three rounds find one block of a day's 7,200.
    private static let parts: UInt64 = 20

    package let address: Address
    let start: StatePoint
    let end: StatePoint
    /// The first block that is to be searched. The books have those between `start` and here.
    package let first: UInt64
    /// The node has forgotten the state of every block before this one.
    var oldestState: UInt64 = 0

    package var blocks: ClosedRange<UInt64> { first...end.block }
    package var nonces: Range<UInt64> { start.nonce..<max(start.nonce, end.nonce) }

    /// The blocks whose state would split the span evenly. There are none if it can be narrowed no further.
    var probes: [UInt64] {
        let lowest: UInt64 = max(first, oldestState)
        guard lowest < end.block else { return [] }
        let step: UInt64 = (end.block - lowest + Self.parts) / Self.parts
        return Array(stride(from: lowest + step - 1, to: end.block, by: Int(step)))
    }

    /// The parts between the probes. `answers` has the state at each, or nil where the node has forgotten it.
    func split(by answers: [StatePoint?]) -> [StateSpan] {
        let newestForgotten: UInt64? = zip(probes, answers).filter { $1 == nil }.last?.0
        let oldest: UInt64 = newestForgotten.map { $0 + 1 } ?? oldestState
        let points: [StatePoint] = [start] + answers.compactMap { $0 } + [end]
        return zip(points, points.dropFirst()).map { from, to in
            StateSpan(address: address, start: from, end: to, first: max(first, from.block + 1), oldestState: oldest)
        }
    }
}

extension StateSpan {
    package init(of address: Address, from start: StatePoint, to end: StatePoint) {
        self.init(address: address, start: start, end: end, first: start.block + 1)
    }
}

/// Finds the blocks in which an account's state changed.
package struct Bisector: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Narrows the spans in which `isOfInterest` finds something, down to single blocks where the node has the state.
    /// No call lists an account's transactions, so this is how they are found without reading every block.
    package func narrow(_ spans: [StateSpan], to isOfInterest: (StateSpan) throws -> Bool) throws -> [StateSpan] {
        var open: [StateSpan] = try spans.filter(isOfInterest)
        var narrowest: [StateSpan] = []
        while !open.isEmpty {
            narrowest += open.filter(\.probes.isEmpty)
            open.removeAll(where: \.probes.isEmpty)
            open = try zip(open, probe(open)).flatMap { $0.split(by: $1) }.filter(isOfInterest)
        }
        return narrowest.sorted { $0.first < $1.first }
    }

    /// A provider may refuse a whole request that asks for old state, which is then forgotten as far as we can tell.
    private func probe(_ spans: [StateSpan]) throws -> [[StatePoint?]] {
        let queries: [Query<[StatePoint?]>] = spans.map { span in
            .all(span.probes.map { Self.state(of: span.address, at: $0) })
        }
        return try unlessPruned { try node.ask(.all(queries)) } ?? spans.map { $0.probes.map { _ in nil } }
    }

    private static func state(of address: Address, at block: UInt64) -> Query<StatePoint?> {
        let nonce: Query<UInt64?> = .transactionCountIfServed(of: address, at: .number(block))
        return nonce.and(.pastBalance(of: address, at: block)).map {
            guard let nonce = $0, let balance = $1 else { return nil }
            return StatePoint(block: block, nonce: nonce, balance: balance)
        }
    }
}

extension [StateSpan] {
    /// The lowest blocks from `lowest` on that lie in any of the spans.
    func firstBlocks(from lowest: UInt64, atMost limit: Int) -> [UInt64] {
        let candidates: [UInt64] = filter { $0.end.block >= lowest }.flatMap { span in
            (Swift.max(span.first, lowest)...span.end.block).prefix(limit)
        }
        return [UInt64](Set(candidates).sorted().prefix(limit))
    }

    /// How many blocks lie in any of the spans.
    var blockCount: Int {
        var (count, next): (Int, UInt64) = (0, 0)
        for span in sorted(by: { $0.first < $1.first }) where span.end.block >= next {
            count += (Swift.max(span.first, next)...span.end.block).count
            next = span.end.block + 1
        }
        return count
    }
}
