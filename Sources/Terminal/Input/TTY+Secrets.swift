import Codecs
import Failures
import Glibc
import Platform

// Whatever a prompt leaves unread goes to the shell, and so to its history.
extension TTY {
    /// The handler is registered once. At exit it discards the rest of a paste that was meant for another prompt.
    private static let discardAtExit: Int32 = atexit {
        guard let device = TTY()?.device, tcgetpgrp(device.number) == getpgrp() else { return }
        tcflush(device.number, TCIFLUSH)
    }

    package func askSecret(_ prompt: String) throws -> Secret {
        guard Self.discardAtExit == 0 else { throw Failure.system("set up the terminal") }
        return try readLine(prompt, echoing: false)
    }

    /// Hands each line or paste to `take`, until it returns nil or, once one was taken, an empty line comes. `take`
    /// returns the next prompt. If it refuses a line, the person is told why and loses none of those before.
    package func askSecretLines(_ firstPrompt: String, take: (Secret) throws -> String?) throws {
        try withSingleKeys {
            var nextPrompt: String?
            while true {
                let line: Secret = try askPastedSecret(nextPrompt ?? firstPrompt)
                if line.withBytes({ $0.allSatisfy(\.isSpace) }) {
                    if nextPrompt == nil { continue } else { return }
                }
                do {
                    guard let prompt = try take(line) else { return }
                    nextPrompt = prompt
                } catch let failure as Failure where failure.code.exitStatus != 1 {
                    try device.write(layout.paragraph("Not taken: \(failure.message)", style: .warning))
                }
            }
        }
    }

    /// Reads one text over any number of lines. `progress` sees all of it so far, and returns nil if nothing can
    /// follow.
    package func askSecretText(_ name: String, progress: (Secret) throws -> String?) throws -> Secret {
        var text = try Secret(capacity: 0)
        try askSecretLines("Enter \(name): ") { line in
            let longer = try Secret(joining: text, line, Secret(copying: [0x0a]))
            try Limit.secretBytes.check(longer.count)
            let state: String? = try progress(longer)
            text = longer
            return state.map { "\($0) so far. Enter more, or nothing if that is all: " }
        }
        return text
    }

    private func askPastedSecret(_ prompt: String) throws -> Secret {
        let text: Secret = try askSecret(prompt)
        if device.becomesReadable(milliseconds: 50) { try text.append(0x0a) }
        while device.becomesReadable(milliseconds: 50) { try text.append(readKey()) }
        return text
    }
}
