import Codecs
import Failures

/// A cell of a workbook, as the text that a CSV of it would hold with no formatting.
struct Cell {
    /// Spreadsheets keep this many digits, so a number that has them all may have had more.
    private static let keptDigits: Int = 15

    static let empty = Cell(text: "")
    static let uncomputed = Cell(text: "#", kind: .uncomputed)

    var text: String
    var kind: CellKind?

    /// `stored` is a binary floating-point number in decimal. Excel writes 1.1 as 1.1000000000000001, so what was
    /// typed is the shortest text that gives the same number. `sign` is the currency that the cell's format shows.
    static func number(_ stored: String, sign: String?) throws -> Cell {
        guard let value = Double(stored.trimmed), value.isFinite else { throw ZipArchive.damaged }
        let (mantissa, exponent) = value.magnitude.description[...].cut(at: "e")
        let (whole, fraction) = mantissa.cut(at: ".")
        let all: String = String(whole) + (fraction ?? "")
        let leadingZeros: Int = all.prefix { $0 == "0" }.count
        let digits: Substring = all.dropFirst(leadingZeros).dropLast(all.reversed().prefix { $0 == "0" }.count)
        guard !digits.isEmpty else { return Cell(text: "0", kind: .number(sign: sign)) }

        let wholeCount: Int = whole.count - leadingZeros + (exponent.flatMap { Int($0) } ?? 0)
        guard digits.count < keptDigits, wholeCount <= keptDigits else { return Cell(text: stored, kind: .rounded) }
        return Cell(text: (value < 0 ? "-" : "") + plain(digits, wholeCount: wholeCount), kind: .number(sign: sign))
    }

    /// This number under a format that shows at least `count` digits before the decimal mark.
    func padded(to count: Int) -> Cell {
        guard case .number(let sign, _) = kind, max(1, wholeDigitCount) < count else { return self }
        return Cell(text: text, kind: .number(sign: sign, isPadded: true))
    }

    /// This number under a format that divides it by a thousand or more.
    var scaled: Cell { Cell(text: text, kind: .scaled) }

    /// This number, with what the text `shown` for it tells of its format.
    func shown(as shown: String) -> Cell {
        let groups: [Substring] = shown.split { !$0.isNumber }
        guard case .number = kind, let last = groups.last, !shown.contains("E+"), !shown.contains("E-") else {
            return self
        }
        // The text's region is not known, so three digits after a mark are taken for a group where they can be one.
        let mayBeGroup: Bool = last.count == 3 && groups[0] != "0"
        let hasFraction: Bool = !mayBeGroup && ".,".contains(shown[..<last.startIndex].last ?? " ")
        let whole: String = String(groups.dropLast(hasFraction ? 1 : 0).joined())
        if wholeDigitCount > whole.drop(while: { $0 == "0" }).count { return scaled }
        return padded(to: String(shown.prefix { $0 != "." && $0 != "," }).count(where: \.isNumber))
    }

    private var wholeDigitCount: Int { text.drop { $0 == "-" || $0 == "0" }.prefix(while: \.isNumber).count }

    /// Places the decimal point after `wholeCount` digits, which may be before the first or beyond the last.
    private static func plain(_ digits: Substring, wholeCount: Int) -> String {
        guard wholeCount > 0 else { return "0." + String(repeating: "0", count: -wholeCount) + digits }
        guard wholeCount < digits.count else {
            return digits + String(repeating: "0", count: wholeCount - digits.count)
        }
        return "\(digits.prefix(wholeCount)).\(digits.dropFirst(wholeCount))"
    }
}
