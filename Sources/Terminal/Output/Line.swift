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

    func render(into output: inout String, inColour: Bool) {
        output += inColour && style != .plain ? "\u{1b}[\(style.rawValue)m\(text)\u{1b}[0m" : text
        output += "\n"
    }
}
