/// The search of one phase for the last round at or before a moment. It asks no node itself.
struct RoundBisection {
    /// So many missing rounds in a row are taken for the end of the phase, or for one long gap.
    private static let lookAround: UInt64 = 16

    let moment: UInt64
    /// The latest round so far that is not after the moment.
    private(set) var best: Round
    /// No round from this number on is wanted.
    private var end: UInt64
    private var missing: Set<UInt64> = []

    init(for moment: UInt64, from first: Round, before end: UInt64) {
        self.moment = moment
        best = first
        self.end = end
    }

    /// The rounds to ask for next. There are none once `best` is the answer.
    var probes: [UInt64] {
        let holes: [UInt64] = missing.filter(isOpen)
        guard let firstHole = holes.min(), let lastHole = holes.max() else { return Self.middle(best.number, end) }
        // A missing round does not say on which side the moment lies, so both sides of the gap are searched.
        let sides: [UInt64] = Self.middle(best.number, firstHole) + Self.middle(lastHole, end)
        guard sides.isEmpty else { return sides }
        let steps: ClosedRange<UInt64> = 1...min(Self.lookAround, end - best.number)
        return (steps.map { best.number + $0 } + steps.map { end - $0 }).filter { isOpen($0) && !missing.contains($0) }
    }

    mutating func learn(_ round: Round?, at number: UInt64) {
        guard isOpen(number) else { return }
        if let round {
            if round.updatedAt <= moment { best = round } else { end = number }
        } else {
            missing.insert(number)
        }
    }

    private func isOpen(_ number: UInt64) -> Bool { best.number < number && number < end }

    private static func middle(_ low: UInt64, _ high: UInt64) -> [UInt64] {
        low < high && high - low > 1 ? [low + (high - low) / 2] : []
    }
}
