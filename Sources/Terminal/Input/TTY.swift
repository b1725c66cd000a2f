import Failures
import Glibc
import Platform

/// A TTY is the terminal where a person sits, whatever the standard streams are redirected to.
package final class TTY {
    private static let interrupt: UInt8 = 0x03
    private static let endOfInput: UInt8 = 0x04
    private static let eraseLine: UInt8 = 0x15
    /// This is `KDGKBTYPE` of linux/kd.h.
    private static let keyboardTypeRequest: UInt = 0x4b33
    static let leaveOwnScreen: StaticString = "\u{1b}[0m\u{1b}[2J\u{1b}[H\u{1b}[?1049l\u{1b}[?25h"

    package let device: Descriptor

    /// Gives nil if no standard stream is a terminal. A script's controlling terminal does not count: nobody may be
    /// looking.
    package init?() {
        let streams: [Descriptor] = [.standardInput, .standardError, .standardOutput]
        guard let stream = streams.first(where: \.isTerminal) else { return nil }
        device = Descriptor(owning: dup(stream.number), name: "the terminal")
        // A terminal that was opened by `< /dev/tty` cannot be written through that descriptor.
        if fcntl(device.number, F_GETFL) & O_ACCMODE != O_RDWR, case let both = open("/dev/tty", O_RDWR), both >= 0 {
            dup2(both, device.number)
            close(both)
        }
    }

    /// `otherwise` tells how to go on without a terminal.
    package static func required(for question: String, otherwise: String) throws -> TTY {
        guard let terminal = TTY() else {
            throw Failure(.noTerminal, "there is no terminal to ask for \(question)", next: "\(otherwise)")
        }
        return terminal
    }

    package var size: WindowSize { WindowSize(of: device) ?? WindowSize(columns: 80, rows: 24) }
    package var layout: Layout { Layout(width: min(size.columns, 100)) }

    /// Whether this is the kernel's own screen and keyboard. `TERM` cannot tell, since a pseudo-terminal inherits it.
    package var isLinuxConsole: Bool {
        var keyboard: UInt8 = 0
        return ioctl(device.number, Self.keyboardTypeRequest, &keyboard) == 0
    }

    /// Asks for a line that is no secret.
    package func ask(_ prompt: String) throws -> String {
        try readLine(prompt, echoing: true).withBytes { String(decoding: $0, as: UTF8.self) }.trimmed
    }

    /// Asks for a decision. Whatever was typed before the question appeared is thrown away, so that a keyboard-style
    /// scanner that is still sending cannot answer for the person.
    package func askDiscardingTypeahead(_ prompt: String) throws -> String {
        try withSingleKeys {
            discardTypeahead()
            return try ask(prompt)
        }
    }

    /// Asks for a few characters. A longer line gives nil and is wiped, since it may be a secret in the wrong place.
    package func ask(_ prompt: String, atMost length: Int) throws -> String? {
        let line: Secret = try readLine(prompt, echoing: true)
        return line.count > length ? nil : line.withBytes { String(decoding: $0, as: UTF8.self) }.trimmed
    }

    /// Waits for Enter. Other keys are neither shown nor kept: they may be the rest of a secret whose prompt has ended.
    package func waitForEnter(_ prompt: String) throws {
        try withSingleKeys {
            discardTypeahead()
            _ = try readLine(prompt, echoing: false)
        }
    }

    /// Throws keys away until none has come for a moment. Must run inside `withSingleKeys`.
    package func discardTypeahead() {
        repeat { tcflush(device.number, TCIFLUSH) } while device.becomesReadable(milliseconds: 250)
    }

    package func clear() throws { try device.write("\u{1b}[2J\u{1b}[H") }

    /// Delivers each key at once and unechoed. Ctrl-C becomes a key too, so the terminal is always put back.
    package func withSingleKeys<Result>(_ body: () throws -> Result) throws -> Result {
        var usual = termios()
        guard tcgetattr(device.number, &usual) == 0 else { throw Failure.system("set up the terminal") }
        var raw: termios = usual
        raw.c_lflag &= ~tcflag_t(ECHO | ICANON | ISIG | IEXTEN)
        withUnsafeMutableBytes(of: &raw.c_cc) { settings in
            settings[Int(VMIN)] = 1
            settings[Int(VTIME)] = 0
        }
        return try SignalCleanup(device: device.number, usual: usual).guarding {
            guard tcsetattr(device.number, TCSANOW, &raw) == 0 else { throw Failure.system("set up the terminal") }
            defer { tcsetattr(device.number, TCSANOW, &usual) }
            return try body()
        }
    }

    /// Runs `body` on a screen of its own, which is wiped afterwards and never reaches the scrollback.
    package func onOwnScreen<Result>(_ body: () throws -> Result) throws -> Result {
        try withSingleKeys {
            try SignalCleanup.alsoWipingScreen {
                try device.write("\u{1b}[?1049h\u{1b}[2J\u{1b}[H")
                let outcome = Swift.Result { try body() }
                try device.write(Self.leaveOwnScreen.description)
                return try outcome.get()
            }
        }
    }

    /// Reads the next key. Must run inside `withSingleKeys`.
    package func readKey() throws -> UInt8 {
        var key: UInt8 = 0
        guard try withUnsafeMutableBytes(of: &key, device.read(into:)) == 1 else { throw Self.cancelled }
        return key
    }

    func readLine(_ prompt: String, echoing: Bool) throws -> Secret {
        Pager.forgetEarlierLines()
        let line = try Secret(capacity: Limit.secretBytes.maximum)
        try withSingleKeys {
            try device.write(prompt.escaped)
            let outcome = Result { try edit(line, echoing: echoing) }
            try device.write("\n")
            try outcome.get()
        }
        return line
    }

    private func edit(_ line: Secret, echoing: Bool) throws {
        while true {
            switch try readKey() {
            case 0x0a, 0x0d: return
            case Self.interrupt, Self.endOfInput: throw Self.cancelled
            case 0x7f, 0x08: try eraseCharacter(of: line, echoing: echoing)
            case Self.eraseLine: while line.count > 0 { try eraseCharacter(of: line, echoing: echoing) }
            case let key where echoing && key < 0x20: continue
            case let key:
                try line.append(key)
                if echoing { try device.write([key]) }
            }
        }
    }

    private func eraseCharacter(of line: Secret, echoing: Bool) throws {
        // The later bytes of a UTF-8 character go with their first.
        while line.withBytes({ ($0.last ?? 0) & 0xc0 == 0x80 }) { line.removeLast() }
        if line.removeLast(), echoing { try device.write("\u{8} \u{8}") }
    }

    private static let cancelled = Failure(.declined, "you stopped the command", next: "Nothing was changed")
}
