import Accounts
import Books
import Codecs
import Ethereum

/// A balance over time as a step line in SVG. Floating point only places the line: every figure shown is exact.
struct BalanceChart {
    private static let (width, top, bottom): (Int, Int, Int) = (400, 20, 120)

    private let line: StatementLine
    private let points: [StatementBuilder.Point]
    private let times: ClosedRange<UInt64>
    private let highest: UInt256

    init(_ line: StatementLine, points: [StatementBuilder.Point], during times: ClosedRange<UInt64>) {
        self.line = line
        self.points = points
        self.times = times
        highest = points.map(\.balance).filter { !$0.isNegative }.map(\.magnitude).max() ?? 0
    }

    var svg: String {
        let (width, top, bottom): (Int, Int, Int) = (Self.width, Self.top, Self.bottom)
        let unit: Denomination = line.asset.denomination
        let start: Int = x(points.first?.time ?? times.lowerBound)
        let path: String = "M\(start) \(y(line.opening))\(steps)H\(width)"
        return """
            <svg viewBox="0 0 \(width) \(bottom + 18)" role="img"
            aria-label="From \(line.opening.number(in: unit)) to \(line.closing.number(in: unit)) \(unit.symbol.html)">
            <path class="area" d="\(path)V\(bottom)H\(start)Z"/>
            <path class="rule" d="M0 \(top)H\(width)M0 \(bottom)H\(width)"/><path class="line" d="\(path)"/>
            <text y="\(top - 6)">Highest: \(unit.format(highest).html)</text>
            <text y="\(bottom + 14)">\(Day(of: times.lowerBound))</text>
            <text x="\(width)" y="\(bottom + 14)" text-anchor="end">\(Day(of: times.upperBound))</text></svg>
            """
    }

    /// Each column gets its lowest, highest and last balance, however many changes fall into it.
    private var steps: String {
        let columns: [Int: [StatementBuilder.Point]] = Dictionary(grouping: points) {
            x($0.time)
        }
        return columns.sorted { $0.key < $1.key }.map { column, points in
            let heights: [Int] = points.map { y($0.balance) }
            let stops: [Int?] = heights.count == 1 ? [heights.last] : [heights.min(), heights.max(), heights.last]
            return "H\(column)" + stops.compactMap { $0.map { "V\($0)" } }.joined()
        }.joined()
    }

    /// A margin is left on the right, so that the last change shows.
    private func x(_ time: UInt64) -> Int {
        let elapsed: UInt64 = min(max(time, times.lowerBound), times.upperBound) - times.lowerBound
        return Int(Double(Self.width - 8) * Double(elapsed) / Double(max(1, times.upperBound - times.lowerBound)))
    }

    private func y(_ balance: SignedAmount) -> Int {
        guard highest > 0, !balance.isNegative else { return Self.bottom }
        let size: (UInt256) -> Double = { $0.word.reduce(0) { 256 * $0 + Double($1) } }
        return Self.bottom - Int((Double(Self.bottom - Self.top) * size(balance.magnitude) / size(highest)).rounded())
    }
}
