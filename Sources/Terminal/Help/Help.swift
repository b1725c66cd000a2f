import Codecs

extension Program {
    /// Returns the help of the command that `words` name, else of their group, else of the whole program.
    package func help(for words: [String], width: Int) -> [Line] {
        let layout = Layout(width: width)
        if let command = command(startingWith: words) { return help(for: command, in: layout) }
        return layout.paragraph("\(name): \(summary)") + [""] + layout.paragraph("Usage: \(name) COMMAND [OPTIONS]")
            + ["", Line("Commands", style: .strong)] + layout.fields(group(words).map { ($0.name, $0.summary) })
            + section("Options for every command", sharedOptions, in: layout)
            + [""] + layout.paragraph("`\(name) COMMAND --help` tells more.")
    }

    /// Returns the same help as JSON, for a program to read.
    func declarations(for words: [String]) -> [JSON] {
        group(words).map { command in
            let options: [JSON] = options(of: command).map {
                ["name": $0.name, "value": $0.valueName, "choices": $0.choices, "help": $0.help]
            }
            return [
                "name": command.name, "arguments": command.arguments.map(\.usage), "summary": command.summary,
                "options": options, "example": "\(name) \(command.exampleLine)",
            ]
        }
    }

    private func group(_ words: [String]) -> [Command] { commands.filter { $0.words.starts(with: words) } }

    private func help(for command: Command, in layout: Layout) -> [Line] {
        layout.paragraph("Usage: \(name) \(command.usage)") + [""] + layout.paragraph(command.summary + ".")
            + section("Options", command.options, in: layout)
            + section("Options for every command", sharedOptions, in: layout)
            // The example is never wrapped, so that it can be copied.
            + ["", Line("Example", style: .strong), Line("  \(name) \(command.exampleLine)")]
    }

    private func section(_ title: String, _ options: [Option], in layout: Layout) -> [Line] {
        guard !options.isEmpty else { return [] }
        return [""] + layout.paragraph(title, style: .strong) + layout.fields(options.map { ($0.usage, $0.help) })
    }
}
