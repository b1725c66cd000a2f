import Codecs

extension Program {
    /// Returns the help of the command that `words` name, else of their family, else of the whole program.
    package func help(for words: [String], width: Int) -> [Line] {
        let layout = Layout(width: width)
        if let command = command(startingWith: words) { return help(for: command, in: layout) }
        return words.isEmpty ? overview(in: layout) : help(forFamily: words, in: layout)
    }

    /// Returns the same help as JSON, for a program to read.
    func declarations(for words: [String]) -> [JSON] {
        family(words).map { command in
            let options: [JSON] = options(of: command).map {
                ["name": $0.name, "value": $0.valueName, "choices": $0.choices, "help": $0.help]
            }
            return [
                "name": command.name, "arguments": command.arguments.map(\.usage), "summary": command.summary,
                "options": options, "example": "\(name) \(command.exampleLine)",
            ]
        }
    }

    private func family(_ words: [String]) -> [Command] { commands.filter { $0.words.starts(with: words) } }

    /// The overview is meant to fit one screen.
    private func overview(in layout: Layout) -> [Line] {
        let everyday = sections.prefix(1).flatMap { commandList($0.title, $0.commands, in: layout) }
        let tasks = sections.dropFirst().map { ($0.title, $0.shortNames.joined(separator: ", ")) }
        let options = ("Shared options", sharedOptions.map(\.name).joined(separator: ", "))
        return layout.paragraph("\(name): \(summary)") + [""] + layout.paragraph("Usage: \(name) COMMAND [OPTIONS]")
            + everyday + ["", Line("By task", style: .strong)] + layout.fields(tasks + [options])
            + [""] + layout.paragraph("`\(name) WORD --help` tells more of a command, or of a family (...).")
    }

    private func help(forFamily words: [String], in layout: Layout) -> [Line] {
        let start = ([name] + words).joined(separator: " ")
        return layout.paragraph("Usage: \(start) COMMAND [OPTIONS]")
            + commandList("Commands", family(words), in: layout)
            + section("Options for every command", sharedOptions, in: layout)
            + [""] + layout.paragraph("`\(start) COMMAND --help` tells more.")
    }

    private func commandList(_ title: String, _ commands: [Command], in layout: Layout) -> [Line] {
        ["", Line(title, style: .strong)] + layout.fields(commands.map { ($0.name, $0.summary) })
    }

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
