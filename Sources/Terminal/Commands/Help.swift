extension Program {
    /// The help of the command that `words` name, else of their group, else of the whole program.
    package func help(for words: [String], width: Int) -> [Line] {
        let layout = Layout(width: width)
        if let command = commands.last(where: { words.starts(with: $0.words) }) {
            return help(for: command, in: layout)
        }
        let group: [Command] = commands.filter { $0.words.first == words.first }
        let listed: [Command] = group.isEmpty ? commands : group
        return layout.paragraph("\(name): \(summary)")
            + ["", Line("Usage: \(name) COMMAND [OPTIONS]"), "", Line("Commands", style: .strong)]
            + layout.fields(listed.map { ($0.name, $0.summary) })
            + section("Options for every command", sharedOptions, in: layout)
            + ["", Line("`\(name) COMMAND --help` tells more.")]
    }

    private func help(for command: Command, in layout: Layout) -> [Line] {
        let usage: [String] = [name, command.name] + command.arguments.map(\.usage) + ["[OPTIONS]"]
        return layout.paragraph("Usage: " + usage.joined(separator: " "))
            + [""] + layout.paragraph(command.summary + ".")
            + section("Options", command.options, in: layout)
            + section("Options for every command", sharedOptions, in: layout)
            + ["", Line("Example", style: .strong), Line("  \(name) \(command.name) \(command.example)".trimmedEnd)]
    }

    private func section(_ title: String, _ options: [Option], in layout: Layout) -> [Line] {
        options.isEmpty ? [] : ["", Line(title, style: .strong)] + layout.fields(options.map { ($0.usage, $0.help) })
    }
}
