import Failures
import Keys
import Platform
import Terminal

/// Shows secrets on a screen that is wiped afterwards, straight from guarded memory.
struct SecretScreen {
    private static let columnWidth: Int = 20
    private static let quizLength: Int = 3

    let terminal: TTY

    /// Words are numbered. A text with no spaces, such as a key, is shown as it is.
    func show(_ text: Secret, titled title: String) throws {
        try terminal.onOwnScreen {
            try terminal.device.write(terminal.layout.paragraph(title, style: .strong) + [""])
            try write(text.words())
            _ = try terminal.askDiscardingTypeahead("Press Enter when you have written it down. ")
        }
    }

    /// Shows the words until the person can give back a few of them, picked at random.
    func showAndQuiz(_ text: Secret, titled title: String, isRight: (_ typed: Secret, _ position: Int) throws -> Bool)
        throws
    {
        let wordCount: Int = try text.words().count
        while true {
            try show(text, titled: title)
            let positions: [Int] = (0..<wordCount).shuffled().prefix(Self.quizLength).sorted()
            if try positions.allSatisfy({ try isRight(terminal.askSecret("Enter word \($0 + 1): "), $0) }) { return }
            _ = try terminal.askDiscardingTypeahead("That is not the word. Press Enter to see them again. ")
        }
    }

    /// Shows the kernel's random bytes before the first roll, so that the program cannot have chosen them to suit the
    /// rolls.
    func mixDice(into kernel: Secret) throws -> Secret {
        let rolls: Secret = try terminal.onOwnScreen {
            let advice: String =
                "These are the kernel's random bytes. The wallet comes from the SHA-256 of them and your rolls, "
                + "so both are as secret as the wallet. Roll at least \(Dice.enoughRolls) times."
            try terminal.device.write(terminal.layout.paragraph(advice) + [""])
            try write([kernel.hex()])
            return try terminal.askSecretText("the rolls, as digits from 1 to 6") {
                pluralized(try Dice.rolls(in: $0).count, "roll")
            }
        }
        try reportRolls(count: Dice.rolls(in: rolls).count)
        return try Dice.mix(kernel: kernel, rolls: rolls)
    }

    private func reportRolls(count: Int) throws {
        guard count < Dice.enoughRolls else { return try terminal.device.write([Line("Mixed in \(count) rolls.")]) }
        let warning: String =
            "Warning: with \(pluralized(count, "roll")), the wallet's safety still rests on the kernel's bytes. "
            + "It takes \(Dice.enoughRolls) to stand without them."
        try terminal.device.write(terminal.layout.paragraph(warning, style: .warning))
        _ = try terminal.askDiscardingTypeahead("Press Enter to go on all the same, or Ctrl-C to stop. ")
    }

    private func write(_ words: [Secret]) throws {
        let columns: Int = max(1, min(4, terminal.size.columns / Self.columnWidth))
        for (index, word) in words.enumerated() {
            let number: String = words.count == 1 ? "" : "\(index < 9 ? " " : "")\(index + 1). "
            try terminal.device.write("\u{1b}[\(1 + Self.columnWidth * (index % columns))G\(number)")
            try word.withBytes(terminal.device.write)
            if (index + 1).isMultiple(of: columns) || index + 1 == words.count { try terminal.device.write("\n") }
        }
        try terminal.device.write("\n")
    }
}
