import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Finds the blocks at which tokens changed with no log, as a rebasing token does, where the node has the state. The
/// balances there become checkpoints, so that each remainder falls into its true period.
struct RemainderSearch: SessionClient {
    /// The blocks after one known balance, up to and with another.
    private struct Span {
        let start: Checkpoint
        let end: Checkpoint

        var isWithinDay: Bool { Day(of: start.time) == Day(of: end.time) }

        /// The blocks that split it into ten parts, or into single blocks.
        var probes: [UInt64] {
            let step: UInt64 = (end.block - start.block + 9) / 10
            return Array(stride(from: start.block + step, to: end.block, by: Int(step)))
        }
    }

    /// One sync reads no more past balances than this. What is left is dated at the end of its span.
    private static let maxProbes: Int = 10_000

    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    /// The further checkpoints that date the remainders of these.
    func checkpoints(dating reconciled: [Checkpoint]) throws -> [Checkpoint] {
        let wanted: [Checkpoint] = reconciled.filter { $0.holding.asset != .coin && $0.remainder != .zero }
        var open: [Span] = try wanted.compactMap { end in
            try CheckpointTable(books).checkpoint(of: end.holding, before: end.block).map { Span(start: $0, end: end) }
        }
        var dated: [Span] = []
        var probeCount: Int = 0
        while !open.isEmpty {
            probeCount += open.map(\.probes.count).reduce(0, +)
            guard probeCount <= Self.maxProbes else { break }
            let answers: [[Checkpoint?]] = try node.ask(.all(open.map(Self.balances)))
            let parts: [(span: Span, isDated: Bool)] = try zip(open, answers).flatMap(changedParts)
            dated += parts.filter(\.isDated).map(\.span)
            open = parts.filter { !$0.isDated }.map(\.span)
        }
        // Those that were given have their remainders, and are stored already.
        return Self.ends(of: dated + open).filter { $0.remainder == nil }
    }

    private static func balances(in span: Span) -> Query<[Checkpoint?]> {
        let holding: BalanceKey = span.end.holding
        return .all(
            span.probes.map { block in
                Query<UInt256?>.pastBalance(of: holding.address, in: holding.asset, at: block).and(.stamp(block)).map {
                    guard let amount = $0, let stamp = $1 else { return nil }
                    return Checkpoint(holding: holding, block: block, time: stamp.time, amount: amount)
                }
            })
    }

    /// `answers` has the balance at each of the span's probes, or nil where the node has forgotten it.
    private func changedParts(of span: Span, answers: [Checkpoint?]) throws -> [(span: Span, isDated: Bool)] {
        let points: [Checkpoint] = [span.start] + answers.compactMap { $0 } + [span.end]
        let parts: [Span] = zip(points, points.dropFirst()).map(Span.init)
        let changed: [Span] = try parts.filter(hasRemainder)
        let forgotten: [UInt64] = zip(span.probes, answers).filter { $1 == nil }.map(\.0)
        // A lending token grows with every block, and is dated by the day.
        let isAccruing: Bool = changed.count == parts.count && parts.count > 4
        return changed.map { part in
            let isBlind: Bool = forgotten.contains { part.start.block < $0 && $0 < part.end.block }
            return (part, part.probes.isEmpty || isBlind || (isAccruing && part.isWithinDay))
        }
    }

    private func hasRemainder(_ span: Span) throws -> Bool {
        do {
            let moved: SignedAmount = try MovementTable(books).change(
                in: span.end.holding, after: span.start.block, upTo: span.end.block)
            return try Reconciliation.remainder(from: span.start.amount, to: span.end.amount, moved: moved) != .zero
        } catch let failure as Failure where failure.code == .badAmount {
            // A token can log any amount. One that overflows goes undated, and must not hold up the others.
            return false
        }
    }

    /// A run of changes within one day needs only its last balance.
    private static func ends(of spans: [Span]) -> [Checkpoint] {
        Dictionary(grouping: spans, by: \.end.holding).values.flatMap { spans in
            let continued = Set(spans.filter(\.isWithinDay).map(\.start.block))
            return spans.map(\.end).filter { !continued.contains($0.block) }
        }
    }
}
