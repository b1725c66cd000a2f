import CUTF8Proc

extension String {
    /// This width is never less than the columns that a terminal gives the text.
    package var columns: Int {
        utf8Span.isKnownASCII ? utf8.count : unicodeScalars.reduce(0) { $0 + $1.columns }
    }

    /// Splits at spaces, and keeps empty words. Splitting bytes is far quicker than splitting characters.
    var words: [String] {
        [UInt8](utf8).split(separator: UInt8(ascii: " "), omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
    }

    var trimmedEnd: String { String(dropLast(reversed().prefix { $0 == " " }.count)) }

    package func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - columns)) }

    func cut(toFit width: Int) -> [String] {
        guard columns > width else { return [self] }
        var pieces: [String] = []
        var start: Index = startIndex
        var used: Int = 0
        for index in unicodeScalars.indices {
            let columns: Int = unicodeScalars[index].columns
            if used + columns > width {
                pieces.append(String(unicodeScalars[start..<index]))
                (start, used) = (index, 0)
            }
            used += columns
        }
        return pieces + [String(unicodeScalars[start...])]
    }

    /// Escapes the text, and leaves out its middle if it is wider than `width`.
    package func shortened(toFit width: Int) -> String {
        let safe: String = escaped
        guard safe.columns > width else { return safe }
        let half: Int = Swift.max(2, (width - 3) / 2)
        let end: String = String(safe.reversed()).cut(toFit: half)[0]
        return "\(safe.cut(toFit: half)[0])...\(String(end.reversed()))"
    }
}

extension Unicode.Scalar {
    /// Too low a count would let outside text wrap, and pass for a line of ours. So an accent counts as a column, which
    /// Linux's console gives it, and a character that is newer than utf8proc as two.
    fileprivate var columns: Int {
        let scalar = Int32(value)
        return utf8proc_category(scalar) == UTF8PROC_CATEGORY_CN ? 2 : Swift.max(1, Int(utf8proc_charwidth(scalar)))
    }
}
