import Codecs

extension Command {
    static let manual = Command("manual", summary: "Print the manual page, for `man -l -`") { invocation in
        let lines: [String] = ManualPage(program: invocation.program).lines
        try invocation.console.result(["manual": lines], lines.map { Line($0) })
    }
}

/// A program's page in the language of man(7).
private struct ManualPage {
    let program: Program

    private static let environment: [(String, String)] = [
        ("COLDPAIR_HOME", "Where state is kept. Without it, $XDG_DATA_HOME/coldpair or ~/.local/share/coldpair"),
        ("COLDPAIR_CAMERA", "The device that --camera opens"),
        ("NO_COLOR", "Turns colour off, except in a QR code and the camera's preview"),
    ]

    private static let exitStatuses: [(String, String)] = [
        ("0", "Done"),
        ("1", "Failed: the node, the disk or a lock"),
        ("2", "Bad usage or input"),
        ("3", "Refused: by you, a finding, a check, policy or a wrong password"),
    ]

    var lines: [String] {
        let opening: [(title: String, lines: [String])] = [
            ("NAME", ["\(program.name) \\- \(program.summary.roff)"]),
            ("SYNOPSIS", ["\\fB\(program.name.roff)\\fR COMMAND [OPTIONS]"]),
            ("OPTIONS", ["These may stand before or after any command."] + list(program.sharedOptions)),
        ]
        let tasks = program.sections.map {
            ("COMMANDS: \($0.title.uppercased().roff)", $0.commands.flatMap(subsection))
        }
        let closing: [(title: String, lines: [String])] = [
            ("ENVIRONMENT", list(Self.environment)),
            ("EXIT STATUS", list(Self.exitStatuses)),
            ("SEE ALSO", ["The guides in \("share/doc/\(program.name)".roff), under the prefix of the installation."]),
        ]
        // Hyphenation is off, since a broken option or address could not be copied.
        return [".TH \(program.name.uppercased()) 1 \"\" \"coldpair \(Program.release)\"", ".nh", ".ad l"]
            + (opening + tasks + closing).flatMap { title, lines in [".SH \(title)"] + lines }
    }

    private func subsection(on command: Command) -> [String] {
        [".SS \(command.usage.roff)", command.summary.roff + "."] + list(command.options)
            + [".PP", "Example: \\fB\("\(program.name) \(command.exampleLine)".roff)\\fR"]
    }

    private func list(_ options: [Option]) -> [String] { list(options.map { ($0.usage, $0.help) }) }

    private func list(_ entries: [(term: String, meaning: String)]) -> [String] {
        entries.flatMap { [".TP", "\\fB\($0.term.roff)\\fR", $0.meaning.roff + "."] }
    }
}

extension String {
    /// Text that roff prints as it stands, neither obeying it nor making its punctuation prettier.
    fileprivate var roff: String {
        let names: [Character: String] = [
            "\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "`": "\\(ga", "~": "\\(ti", "^": "\\(ha",
        ]
        return (hasPrefix(".") ? "\\&" : "") + map { names[$0] ?? String($0) }.joined()
    }
}
