enum Suggestions {
    /// Returns the candidate that is fewest edits away, if it is near enough to be what was meant.
    static func nearest(to typed: String, among candidates: [String]) -> String? {
        let scored: [(text: String, distance: Int)] = candidates.map { candidate in
            // A name that was cut short is as near as one with a wrong letter.
            (candidate, typed.count >= 3 && candidate.hasPrefix(typed) ? 1 : distance(Array(typed), Array(candidate)))
        }
        return scored.filter { $0.distance <= max(1, $0.text.count / 3) }.min { $0.distance < $1.distance }?.text
    }

    /// An edit adds, drops or changes a letter, or swaps two neighbours.
    private static func distance(_ first: [Character], _ second: [Character]) -> Int {
        var (earlier, previous): ([Int], [Int]) = ([], Array(0...second.count))
        for (row, left) in first.enumerated() {
            var current: [Int] = [row + 1]
            for (column, right) in second.enumerated() {
                let isSwap: Bool = row > 0 && column > 0 && left == second[column - 1] && right == first[row - 1]
                let matched: Int =
                    left == right ? previous[column] : (isSwap ? earlier[column - 1] : previous[column]) + 1
                current.append(min(matched, previous[column + 1] + 1, current[column] + 1))
            }
            (earlier, previous) = (previous, current)
        }
        return previous[second.count]
    }
}
