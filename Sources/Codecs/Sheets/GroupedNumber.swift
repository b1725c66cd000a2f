/// A number whose thousands are marked in a way that has one reading: `4,000.00`, `1.234.567` or `4 000,5`.
struct GroupedNumber {
    let groupMark: Character
    let decimalMark: Character?
    /// The number with a decimal point and no other mark.
    let plain: String

    private static let groupMarks: Set<Character> = [",", ".", " ", "'", "’", "\u{202f}", "\u{2009}"]

    /// Gives nil for a lone comma or point, as in `1,500`, which has two readings.
    init?(_ text: String) {
        let marks: String = text.filter { !$0.isNumber }
        guard let groupMark = marks.first, let last = marks.last, Self.groupMarks.contains(groupMark) else {
            return nil
        }
        let decimalMark: Character? = last == groupMark ? nil : last
        guard decimalMark == nil || last == "," || last == "." else { return nil }
        guard marks.count > 1 || (groupMark != "," && groupMark != ".") else { return nil }

        let (whole, fraction) = decimalMark.map(text[...].cut) ?? (text[...], nil)
        let groups: [Substring] = whole.split(separator: groupMark, omittingEmptySubsequences: false)
        guard (1...3).contains(groups[0].count), groups[0].first != "0" else { return nil }
        guard groups.dropFirst().allSatisfy({ $0.count == 3 }) else { return nil }
        guard (groups + [fraction ?? ""]).allSatisfy({ $0.allSatisfy(\.isNumber) }) else { return nil }

        self.groupMark = groupMark
        self.decimalMark = decimalMark
        plain = String(groups.joined()) + (fraction.map { "." + $0 } ?? "")
    }
}
