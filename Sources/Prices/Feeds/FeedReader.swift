import Accounts
import Codecs
import Failures
import Node

/// Finds a feed's rounds at past moments. Old rounds stay in today's state, so no archive node is needed. All moments
/// are searched together, so the number of requests does not grow with them.
struct FeedReader: SessionClient {
    private static let maxPhases: Int = 64
    private static let maxSteps: Int = 200

    let session: ChainSession
    private let feed: PriceFeed
    private let latest: Round
    private let decimals: UInt8

    /// Gives nil if no feed answers at the proxy, as when it has been retired.
    init?(_ session: ChainSession, feed: PriceFeed) throws {
        guard case (let latest?, let decimals?) = try session.node.ask(feed.latestRound.and(feed.decimals)) else {
            return nil
        }
        (self.session, self.feed, self.latest, self.decimals) = (session, feed, latest, decimals)
    }

    func quote(of round: Round) -> Quote? { round.answer.flatMap { Quote(digits: $0, decimals: decimals) } }

    /// The last round at each moment. A moment is left out if that round is stale, or if the feed began later.
    func rounds(at moments: [UInt64]) throws -> [UInt64: Round] {
        var found = Dictionary(keepingFirst: moments.filter { latest.updatedAt <= $0 }.map { ($0, latest) })
        var phasesTried: [UInt64: Int] = Dictionary(keepingFirst: moments.filter { found[$0] == nil }.map { ($0, 0) })
        for first in phasesTried.isEmpty ? [] : try firstRounds() {
            let due: [UInt64] = phasesTried.filter { $0.key >= first.updatedAt && $0.value < 2 }.map(\.key)
            for search in try bisect(from: first, for: due) {
                found[search.moment] = search.best
                phasesTried[search.moment, default: 0] += 1
                // Phases overlap, so a new aggregator may have been idle while the one before it still answered.
                if isFresh(search.best, at: search.moment) { phasesTried[search.moment] = nil }
            }
        }
        return found.filter { isFresh($1, at: $0) }
    }

    private func isFresh(_ round: Round, at moment: UInt64) -> Bool { moment - round.updatedAt <= feed.maxAge }

    /// The earliest round that is found in each phase, newest phase first. A phase can be empty.
    private func firstRounds() throws -> [Round] {
        let phases: [UInt16] = Array((0...latest.phase).reversed().prefix(Self.maxPhases))
        let starts: [[Round?]] = try node.ask(
            .all(phases.map { phase in .all((1...4).map { feed.round($0, ofPhase: phase) }) }))
        return starts.compactMap { $0.compactMap { $0 }.first }
    }

    private func bisect(from first: Round, for moments: [UInt64]) throws -> [RoundBisection] {
        guard !moments.isEmpty else { return [] }
        let end: UInt64 = first.phase == latest.phase ? latest.number : try upperBound(ofPhase: first.phase)
        var searches: [RoundBisection] = moments.map { RoundBisection(for: $0, from: first, before: end) }
        for _ in 1...Self.maxSteps {
            let probes: [[UInt64]] = searches.map(\.probes)
            let numbers: [UInt64] = probes.joined().distinct
            guard !numbers.isEmpty else { return searches }
            let answers: [Round?] = try session.ask(
                each: numbers.map { feed.round($0, ofPhase: first.phase) }, doing: "Reading the feed \(feed)")
            let rounds: [UInt64: Round] = Dictionary(keepingFirst: zip(numbers, answers)).compactMapValues { $0 }
            for index in searches.indices {
                for number in probes[index] { searches[index].learn(rounds[number], at: number) }
            }
        }
        throw Failure(.nodeBadReply, "the rounds of the feed \(feed) are in no order", next: "Use another node")
    }

    /// Nothing tells where an old phase ends. The bound allows for one of the doubled numbers being a missing round.
    private func upperBound(ofPhase phase: UInt16) throws -> UInt64 {
        let doubled: [Round?] = try node.ask(.all((0...32).map { feed.round(1 << $0, ofPhase: phase) }))
        return 4 * (doubled.compactMap { $0 }.last?.number ?? 4)
    }
}
