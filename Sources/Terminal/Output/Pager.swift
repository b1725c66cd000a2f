import Failures
import Platform
import Synchronization

/// Shows text that is taller than the window one page at a time, from the top. The signer can start no other program,
/// and the Linux console has no scrollback.
struct Pager {
    private enum Move {
        case forward
        case back
        case leave
        case resize
    }

    /// The text as it is cut up for one size of window.
    private struct Pages {
        let window: WindowSize
        /// A line that runs on takes several rows. Each has the number of its line.
        private let rows: [(number: Int, row: Line)]

        init(of lines: [Line], in window: WindowSize) {
            self.window = window
            rows = lines.enumerated().flatMap { number, line in
                line.text.cut(toFit: window.columns).map { (number, Line($0, style: line.style)) }
            }
        }

        private var height: Int { max(1, window.rows - 1) }
        var count: Int { (rows.count + height - 1) / height }
        var lastScreenful: [Line] { rows.suffix(height).map(\.row) }

        subscript(index: Int) -> [Line] { rows[(index * height)...].prefix(height).map(\.row) }
        func firstLine(ofPage index: Int) -> Int { rows[index * height].number }
        func page(ofLine number: Int) -> Int { rows.prefix { $0.number < number }.count / height }
    }

    private static let maxEarlierLines: Int = 20
    private static let resizeMilliseconds: Int = 200
    /// A scanner's or a paste's keys follow each other sooner than this, and those of a key that is held down later.
    private static let burstMilliseconds: Int = 20
    /// These notes were printed since the last prompt. Paging clears the screen, so they head the first page.
    private static let earlierLines = Mutex<[Line]>([])

    private let terminal: TTY
    private let lines: [Line]
    private let firstPages: Pages

    /// Gives nil if the text fits, with a row to spare for a prompt.
    init?(_ lines: [Line], on terminal: TTY) {
        self.terminal = terminal
        self.lines = Self.earlierLines.withLock { $0 } + lines
        firstPages = Pages(of: self.lines, in: terminal.size)
        guard firstPages.count > 1 else { return nil }
    }

    static func remember(_ lines: [Line]) { earlierLines.withLock { $0 = ($0 + lines).suffix(maxEarlierLines) } }
    static func forgetEarlierLines() { earlierLines.withLock { $0 = [] } }

    /// Returns whether the person went past the last page. If so, the end of the text stays on the screen.
    func read() throws -> Bool {
        Self.forgetEarlierLines()
        var pages: Pages = firstPages
        let isRead: Bool = try terminal.onOwnScreen {
            terminal.discardTypeahead()
            var index: Int = 0
            while index < pages.count {
                try draw(page: index, of: pages)
                switch try nextMove(in: pages.window) {
                case .forward: index += 1
                case .back: index = max(0, index - 1)
                case .leave: return false
                case .resize:
                    let top: Int = pages.firstLine(ofPage: index)
                    pages = Pages(of: lines, in: terminal.size)
                    index = pages.page(ofLine: top)
                }
            }
            return true
        }
        if isRead { try terminal.device.write(pages.lastScreenful) }
        return isRead
    }

    private func draw(page index: Int, of pages: Pages) throws {
        let onward: String = index + 1 < pages.count ? "Space: next page." : "This is the end. Space: go on."
        let status: String = "Page \(index + 1) of \(pages.count). \(onward) B: back. Q: stop."
        try terminal.clear()
        try terminal.device.write(pages[index])
        try terminal.device.write("\u{1b}[7m\(status.prefix(pages.window.columns - 1))\u{1b}[0m")
    }

    /// No key turns a page that was drawn for another size of window, since part of it may be out of sight.
    private func nextMove(in window: WindowSize) throws -> Move {
        while true {
            let hasKey: Bool = terminal.device.becomesReadable(milliseconds: Self.resizeMilliseconds)
            guard terminal.size == window else { return .resize }
            if hasKey, let move = try Self.move(for: readBurst()) { return move }
        }
    }

    /// Reads keys until they pause. A burst means something only if it is one key, or one key's escape sequence, so a
    /// scanner's text turns no page.
    private func readBurst() throws -> String {
        var bytes: [UInt8] = []
        repeat {
            bytes.append(try terminal.readKey())
        } while terminal.device.becomesReadable(milliseconds: Self.burstMilliseconds)
        return String(decoding: bytes, as: UTF8.self)
    }

    private static func move(for key: String) -> Move? {
        switch key {
        case " ", "\r", "\n", "\u{1b}[B", "\u{1b}[6~": .forward
        case "b", "B", "\u{1b}[A", "\u{1b}[5~": .back
        case "q", "Q", "\u{3}", "\u{4}": .leave
        default: nil
        }
    }
}

extension Option {
    package static let page = Option(
        "--page", help: "Show long text one screen at a time, as the menu and the Linux console's questions do")
}
