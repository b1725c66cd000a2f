import Failures

/// One line of output. Its text is escaped here, so nothing that is printed can control the terminal.
package struct Line: Equatable, Sendable, ExpressibleByStringInterpolation {
    package enum Style: String, Sendable {
        case plain = ""
        case strong = "1"
        case warning = "1;33"
        case danger = "1;31"
    }

    package let text: String
    let style: Style

    package init(_ text: String, style: Style = .plain) {
        self.text = text.escaped
        self.style = style
    }

    package init(stringLiteral text: String) { self.init(text) }

    func rendered(inColour: Bool) -> String {
        inColour && style != .plain ? "\u{1b}[\(style.rawValue)m\(text)\u{1b}[0m\n" : text + "\n"
    }
}

extension String {
    var trimmedEnd: String { String(dropLast(reversed().prefix { $0 == " " }.count)) }

    /// At least as many columns as a terminal gives the text.
    var columns: Int {
        unicodeScalars.reduce(0) { $0 + ($1.value < 0x1100 ? 1 : 2) }
    }

    func padded(to width: Int) -> String { self + String(repeating: " ", count: Swift.max(0, width - columns)) }
}
