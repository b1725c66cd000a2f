import Codecs
import Envelope
import Failures
import Platform
import Terminal

/// Draws QR codes in a terminal: still if the message fits the window, else as an endless stream.
package struct TerminalCode {
    private let terminal: TTY
    private let animation: Animation
    private let beforeDrawing: () -> Void

    package init(on terminal: TTY, animation: Animation = Animation(), beforeDrawing: @escaping () -> Void = {}) {
        self.beforeDrawing = beforeDrawing
        self.terminal = terminal
        self.animation = animation
    }

    /// Draws one code below what is on the screen. Returns false if the window is too small for it.
    package func showStill(_ text: String) throws -> Bool {
        let code = try QRCode(text)
        guard code.fits(terminal.size) else { return false }
        try prepareToDraw()
        try terminal.device.write(code.blocks)
        return true
    }

    /// Shows one message after another, each until the person goes on.
    func show(_ urs: [UR]) throws {
        if urs.count == 1, urs[0].message.count <= animation.largestFragment, try showStill(Frame.whole(urs[0]).text) {
            return
        }
        for (index, ur) in urs.enumerated() {
            let keys: String = index + 1 < urs.count ? "Enter: next code. Q: leave." : "Press Enter when done."
            guard try hold(ur, index: index, of: urs.count, keys: keys) == .goOn else { return }
        }
    }

    /// Keeps one message on a screen of its own until the person chooses. `keys` tells what the choices do.
    func hold(_ ur: UR, index: Int, of count: Int, keys: String) throws -> Choice {
        try terminal.onOwnScreen {
            terminal.discardTypedKeys()
            let place: String = count > 1 ? "Code \(index + 1) of \(count). " : ""
            while true {
                if let choice = try animate(ur, in: terminal.size, caption: place + keys) { return choice }
            }
        }
    }

    /// Returns nil if the stream must start over, as in a resized window, which calls for fragments of another size.
    private func animate(_ ur: UR, in window: WindowSize, caption: String) throws -> Choice? {
        let (encoder, version) = try Self.encoder(for: ur, fitting: window, largestFragment: animation.largestFragment)
        let needed: Int = encoder.stream.fragmentCount
        try prepareToDraw()
        try terminal.device.write("\u{1b}[?25l\u{1b}[2J")
        for number in 1...Self.lastFrameNumber {
            guard terminal.size == window else { break }
            let code = try QRCode(encoder.frame(number).text, version: version)
            let status: String = needed > 1 ? "\(caption) Frame \(number), \(needed) needed." : caption
            try terminal.device.write("\u{1b}[H" + code.blocks + status.prefix(window.columns - 1))
            if let choice = try terminal.choice(withinMilliseconds: 1000 / animation.framesPerSecond) { return choice }
        }
        return nil
    }

    /// The Linux console has only eight background colours, and its white is a grey until the palette is changed. The
    /// change is not undone, since a still code outlasts the program.
    private func prepareToDraw() throws {
        beforeDrawing()
        if terminal.isLinuxConsole { try terminal.device.write("\u{1b}]P0000000\u{1b}]P7ffffff") }
    }

    /// The stream starts over after this frame, since a larger number would take more room.
    private static let lastFrameNumber: UInt32 = 65_535

    /// The encoder with the largest fragments whose codes fit the window, and the QR version that holds each of them.
    package static func encoder(for ur: UR, fitting window: WindowSize, largestFragment: Int) throws -> (
        FountainEncoder, Int
    ) {
        var fragment: Int = min(largestFragment, ur.message.count)
        while true {
            let encoder = try FountainEncoder(ur, largestFragment: fragment)
            let longest = try QRCode(encoder.frame(lastFrameNumber).text)
            if longest.fits(window) { return (encoder, longest.version) }
            fragment = min(encoder.stream.fragmentSize - 1, fragment * 19 / 20)
            guard fragment >= Animation.fragmentSizes.lowerBound else {
                throw Failure(
                    .usage, "the window, \(window.columns) by \(window.rows), is too small for a QR code",
                    next: "Make it at least 80 by 24, or write a file with \(option: "out")")
            }
        }
    }
}

extension QRCode {
    /// One row must be left for the status line or the prompt.
    package func fits(_ window: WindowSize) -> Bool {
        size <= window.columns && size.dividedRoundingUp(by: 2) + 1 <= window.rows
    }

    /// Each line draws two rows of modules. Both colours come from the fixed part of the palette, which themes leave
    /// alone.
    package var blocks: String {
        stride(from: 0, to: size, by: 2).map { y in
            let cells: [Character] = (0..<size).map { x in
                switch (isDark(x: x, y: y), isDark(x: x, y: y + 1)) {
                case (true, true): "█"
                case (true, false): "▀"
                case (false, true): "▄"
                case (false, false): " "
                }
            }
            return "\u{1b}[38;5;16;48;5;231m\(String(cells))\u{1b}[0m\n"
        }
        .joined()
    }
}
