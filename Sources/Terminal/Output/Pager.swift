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
    }

    private static let maxEarlierLines: Int = 20
    /// These notes were printed since the last prompt. Paging clears the screen, so they head the first page.
    private static let earlierLines = Mutex<[Line]>([])

    private let terminal: TTY
    private let pages: [[Line]]

    /// Gives nil if the text fits, with a row to spare for a prompt.
    init?(_ lines: [Line], on terminal: TTY) {
        self.terminal = terminal
        pages = Self.pages(of: Self.earlierLines.withLock { $0 } + lines, in: terminal.size)
        guard pages.count > 1 else { return nil }
    }

    static func remember(_ lines: [Line]) { earlierLines.withLock { $0 = ($0 + lines).suffix(maxEarlierLines) } }
    static func forgetEarlierLines() { earlierLines.withLock { $0 = [] } }

    /// A line that runs on takes several rows, and each of them counts.
    private static func pages(of lines: [Line], in window: WindowSize) -> [[Line]] {
        let rows: [Line] = lines.flatMap { line in
            line.text.cut(toFit: window.columns).map { Line($0, style: line.style) }
        }
        let height: Int = max(1, window.rows - 1)
        return stride(from: 0, to: rows.count, by: height).map { Array(rows[$0...].prefix(height)) }
    }

    /// Returns whether the person went past the last page. If so, the end of the text stays on the screen.
    func read() throws -> Bool {
        Self.forgetEarlierLines()
        let isRead: Bool = try terminal.onOwnScreen {
            terminal.discardTypeahead()
            var index: Int = 0
            while index < pages.count {
                try draw(page: index)
                switch try nextMove() {
                case .forward: index += 1
                case .back: index = max(0, index - 1)
                case .leave: return false
                }
            }
            return true
        }
        if isRead { try terminal.device.write(Array(pages.suffix(2).joined().suffix(pages[0].count))) }
        return isRead
    }

    private func draw(page index: Int) throws {
        let onward: String = index + 1 < pages.count ? "Space: next page." : "This is the end. Space: go on."
        let status: String = "Page \(index + 1) of \(pages.count). \(onward) B: back. Q: stop."
        try terminal.clear()
        try terminal.device.write(pages[index])
        try terminal.device.write("\u{1b}[7m\(status.prefix(terminal.size.columns - 1))\u{1b}[0m")
    }

    private func nextMove() throws -> Move {
        while true {
            if let move = try Self.move(for: readKeyPress()) { return move }
        }
    }

    /// An arrow or page key arrives as an escape sequence, which ends in a letter or a tilde.
    private func readKeyPress() throws -> String {
        var bytes: [UInt8] = [try terminal.readKey()]
        while bytes[0] == 0x1b, bytes.count < 3 || bytes[bytes.count - 1] < 0x40,
            terminal.device.becomesReadable(milliseconds: 50)
        {
            bytes.append(try terminal.readKey())
        }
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
