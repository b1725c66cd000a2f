import Failures
import Review
import Terminal

extension [Finding] {
    /// Lists the findings, gravest first, each with the code that `--allow` takes.
    package func screen(in layout: Layout) -> [Line] {
        gravestFirst.flatMap { $0.screen(in: layout, places: []) }
    }

    var gravestFirst: [Finding] { sorted { $0.severity > $1.severity } }
}

extension Finding {
    private static let maxPlacesNamed: Int = 8

    /// `places` are the numbers of the payments of a batch that raised the finding.
    func screen(in layout: Layout, places: [Int]) -> [Line] {
        let named: String = places.prefix(Self.maxPlacesNamed).map { "#\($0)" }.joined(separator: ", ")
        let more: String = places.count > Self.maxPlacesNamed ? " and \(places.count - Self.maxPlacesNamed) more" : ""
        let place: String = places.isEmpty || code == .highTotalFee ? "" : ", in \(named)\(more)"
        let (word, style): (String, Line.Style) =
            switch severity {
            case .danger: ("DANGER", .danger)
            case .warning: ("Warning", .warning)
            case .notice: ("Notice", .strong)
            }
        return layout.paragraph("\(word): \(code.rawValue)\(place)", style: style)
            + layout.paragraph(message, indent: 2)
    }
}

/// Joins the parts that have any lines, with an empty line between them.
func sections(_ parts: [[Line]]) -> [Line] {
    Array(parts.filter { !$0.isEmpty }.joined(separator: [Line("")]))
}
