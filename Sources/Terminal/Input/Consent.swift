import Failures
import Platform

extension Invocation {
    /// Shows `lines` and gets a yes, from `--yes` or from the person.
    package func confirm(_ question: String, after lines: [Line] = []) throws {
        guard !has(.yes) else { return console.note(lines) }
        guard try agrees(question, after: lines) else {
            throw Failure(.declined, "you said no", next: "Nothing was changed")
        }
    }

    /// Asks the person. Anything but a yes is a no.
    package func agrees(_ question: String, after lines: [Line]) throws -> Bool {
        let answer: String = try ask("\(question) [y/N] ", after: lines, otherwise: "Add --yes to give consent")
        return ["y", "yes"].contains(answer.lowercased())
    }

    /// Shows `lines` on the terminal that asks the question, so that nobody agrees to text that went to a file.
    package func ask(_ prompt: String, after lines: [Line], otherwise: String) throws -> String {
        if !Descriptor.standardError.isTerminal { console.note(lines) }
        let terminal: TTY = try TTY.required(for: "your consent", otherwise: otherwise)
        // Elsewhere the terminal scrolls back, and a script that answers the question would not expect a pager.
        if has(.page) || terminal.isLinuxConsole, let pager = Pager(lines, on: terminal) {
            guard try pager.read() else {
                throw Failure(.declined, "you stopped before the end", next: "Nothing was changed")
            }
        } else {
            try terminal.device.write(lines)
        }
        return try terminal.askDiscardingTypeahead(prompt)
    }
}
