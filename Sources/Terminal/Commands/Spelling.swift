enum Spelling {
    /// The candidate that is fewest edits away, if it is near enough to be what was meant.
    static func nearest(to typed: String, among candidates: [String]) -> String? {
        let scored: [(text: String, distance: Int)] = candidates.map { ($0, distance(typed, $0)) }
        return scored.filter { $0.distance <= max(2, $0.text.count / 3) }.min { $0.distance < $1.distance }?.text
    }

    private static func distance(_ first: String, _ second: String) -> Int {
        var previous = Array(0...second.count)
        for (row, left) in first.enumerated() {
            var current: [Int] = [row + 1]
            for (column, right) in second.enumerated() {
                current.append(
                    min(previous[column] + (left == right ? 0 : 1), previous[column + 1] + 1, current[column] + 1))
            }
            previous = current
        }
        return previous[second.count]
    }
}
