import Failures

/// Fits text to a window. We break lines ourselves, so that outside text cannot place words at the start of one.
package struct Layout: Sendable {
    package let width: Int

    package init(width: Int) { self.width = max(width, 24) }

    package func paragraph(_ text: String, indent: Int = 0, style: Line.Style = .plain) -> [Line] {
        wrap(text, to: width - indent).map { Line(String(repeating: " ", count: indent) + $0, style: style) }
    }

    /// Lays out labels with their values beside them. A value that has no room there goes underneath, so that an
    /// address or a hash stays in one piece.
    package func fields(_ fields: [(label: String, value: String)], style: Line.Style = .plain) -> [Line] {
        let labelWidth: Int = fields.map(\.label.escaped.columns).filter { $0 <= width / 3 }.max() ?? 0
        let margin: Int = 2 + labelWidth + 2
        return fields.flatMap { label, value -> [Line] in
            let maxWordLength: Int = value.escaped.words.map(\.columns).max() ?? 0
            guard label.escaped.columns <= labelWidth, margin + maxWordLength <= width else {
                return paragraph(label, indent: 2, style: style)
                    + paragraph(value, indent: margin + maxWordLength <= width ? margin : 6, style: style)
            }
            return wrap(value, to: width - margin).enumerated().map { index, text in
                Line(("  " + (index == 0 ? label.escaped : "")).padded(to: margin) + text, style: style)
            }
        }
    }

    /// Lays out columns under their headings. Cells are never cut: a long row runs on.
    package func table(_ headings: [String], _ rows: [[String]]) -> [Line] {
        let all: [[String]] = [headings] + rows.map { $0.map(\.escaped) }
        let widths: [Int] = headings.indices.map { column in all.map { $0[column].columns }.max() ?? 0 }
        return all.enumerated().map { index, row in
            let text: String = zip(row, widths).map { $0.padded(to: $1) }.joined(separator: "  ")
            return Line(text.trimmedEnd, style: index == 0 ? .strong : .plain)
        }
    }

    private func wrap(_ text: String, to width: Int) -> [String] {
        let safe: String = text.escaped
        guard safe.columns > width else { return [safe] }
        var lines: [String] = []
        var used: Int = 0
        // A word that is longer than a line is cut to fit.
        for piece in safe.words.flatMap({ $0.cut(toFit: width) }) {
            let columns: Int = piece.columns
            if !lines.isEmpty, used + 1 + columns <= width {
                lines[lines.count - 1] += " "
                lines[lines.count - 1] += piece
                used += 1 + columns
            } else {
                lines.append(piece)
                used = columns
            }
        }
        return lines
    }
}
