import Failures
import Terminal

/// Draws the menu's lists and asks its questions. None of the answers is a secret.
struct MenuScreen {
    struct Item<Value> {
        let label: String
        let value: Value

        init(_ label: String, _ value: Value) {
            self.label = label
            self.value = value
        }
    }

    /// The person has left a question, and goes back to the list before it.
    struct WentBack: Error {}

    private static let refreshMilliseconds: Int = 500
    private static let longestAnswer: Int = 5
    /// An item's number takes up to this many columns, with the space around it.
    private static let numberWidth: Int = 8

    let terminal: TTY
    let stick: Stick?

    /// Asks for an item's number. The list is drawn again whenever it changes, as when a stick is plugged in.
    func choose<Value>(
        _ title: String, saying text: String? = nil, leave: String = "Back",
        from items: @autoclosure () throws -> [Item<Value>]
    ) throws -> Value {
        var complaint: [Line] = []
        return try terminal.withSingleKeys {
            while true {
                terminal.discardTypeahead()
                var shown: (items: [Item<Value>], lines: [Line]) = ([], [])
                repeat {
                    let current: [Item<Value>] = try items()
                    let lines: [Line] = try heading(title, text) + list(current.map(\.label), leave) + complaint
                    if lines != shown.lines { try draw(lines) }
                    shown = (current, lines)
                } while !terminal.device.becomesReadable(milliseconds: Self.refreshMilliseconds)

                let answer: String? = try goingBackIfStopped { try terminal.ask("", atMost: Self.longestAnswer) }
                if ["0", "q", "Q"].contains(answer) { throw WentBack() }
                if let item = zip(1..., shown.items).first(where: { "\($0.0)" == answer })?.1 {
                    try terminal.clear()
                    return item.value
                }
                complaint = answer == "" ? [] : [Line("That is not one of the numbers.", style: .warning)]
            }
        }
    }

    /// An empty answer gives `usual`, or goes back if there is none.
    func ask(_ question: String, usual: String? = nil) throws -> String {
        let prompt: String = usual.map { "\(question) [\($0)]: " } ?? "\(question): "
        let answer: String = try goingBackIfStopped { try terminal.askDiscardingTypeahead(prompt) }
        guard let result = answer.isEmpty ? usual : answer else { throw WentBack() }
        return result
    }

    func say(_ text: String, style: Line.Style = .plain) throws {
        try terminal.device.write(terminal.layout.paragraph(text, style: style))
    }

    /// The prompt takes one row, which is all that a QR code leaves.
    func pause(after news: String? = nil) throws {
        let prompt: String = [news, "Press Enter to go on. "].compactMap(\.self).joined(separator: " ")
        do {
            try goingBackIfStopped { try terminal.waitForEnter(prompt) }
        } catch is WentBack {
            return
        }
    }

    /// What the image says of its sticks heads every list.
    func status() throws -> [Line] {
        try (stick?.status() ?? []).flatMap {
            terminal.layout.paragraph($0, style: $0.hasPrefix("Warning") ? .warning : .plain)
        }
    }

    private func heading(_ title: String, _ text: String?) throws -> [Line] {
        let layout: Layout = terminal.layout
        let parts: [[Line]] = [[Line(title, style: .strong)], try status(), text.map { layout.paragraph($0) } ?? []]
        return parts.filter { !$0.isEmpty }.flatMap { $0 + [""] }
    }

    /// Each item keeps to one row, so that a stick's long file names cannot push a warning off the screen.
    private func list(_ labels: [String], _ leave: String) -> [Line] {
        let layout: Layout = terminal.layout
        let rows: [String] = labels.map { $0.shortened(toFit: layout.width - Self.numberWidth) }
        return layout.fields(zip(1..., rows).map { ("\($0)", $1) } + [("0", leave)]) + [""]
    }

    private func draw(_ lines: [Line]) throws {
        try terminal.clear()
        try terminal.device.write(lines)
        try terminal.device.write("Type a number, then Enter: ")
    }

    private func goingBackIfStopped<Answer>(_ read: () throws -> Answer) throws -> Answer {
        do {
            return try read()
        } catch let failure as Failure where failure.code == .declined {
            throw WentBack()
        }
    }
}
