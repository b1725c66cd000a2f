import Codecs

/// Gives each transaction that a node took but does not show some blocks to be mined. A private relay shows none
/// before then, so during a wait that is no reason yet to pay more or to give up.
struct PoolWatch {
    /// Private relays commonly try to get a transaction mined for this long.
    static let blocks: UInt64 = 25

    /// The number of the node's latest block.
    var head: UInt64 = 0
    /// By attempt, the head at which it was first missed, and what seemed to keep it out.
    private var missed: [UUID: (since: UInt64, obstacle: PoolObstacle)] = [:]

    /// The fee levels, without those that had their blocks and that a higher fee may help. The top one always stays.
    func remaining(of feeLevels: [Attempt]) -> [Attempt] {
        let lower: ArraySlice<Attempt> = feeLevels.dropLast().drop {
            isOverdue($0.id) && missed[$0.id]?.obstacle == .noRoom
        }
        return Array(lower) + feeLevels.suffix(1)
    }

    func isWatching(_ attempt: Attempt) -> Bool { missed[attempt.id] != nil }

    /// Whether the rejection is of a transaction that still has time to be mined.
    func excuses(_ rejection: BroadcastError) -> Bool {
        guard case .notPooled = rejection.cause, let attempt = rejection.payment.current else { return false }
        return !isOverdue(attempt.id)
    }

    /// Starts to watch what the node has not pooled, and forgets what its pool now holds.
    mutating func note(_ rejections: [BroadcastError], among payments: [Payment]) {
        for id in payments.compactMap(\.status.pooledAttempt) { missed[id] = nil }
        for rejection in rejections {
            guard case .notPooled(let obstacle) = rejection.cause, let id = rejection.payment.current?.id else {
                continue
            }
            missed[id] = (missed[id]?.since ?? head, obstacle)
        }
    }

    private func isOverdue(_ id: UUID) -> Bool {
        missed[id].map { head > $0.since && head - $0.since >= Self.blocks } ?? false
    }
}
