/// The commands that serve one task. A program has only those of its sections, so the help cannot leave one out.
package struct CommandSection: Sendable {
    let title: String
    let commands: [Command]

    package init(_ title: String, _ commands: [Command]) {
        self.title = title
        self.commands = commands
    }

    /// The commands' names, with those that share a first word folded into one: `wallet...`.
    var shortNames: [String] {
        commands.reduce(into: []) { names, command in
            let family = commands.filter { $0.words.count > 1 && $0.words[0] == command.words[0] }
            let name = command.words.count > 1 && family.count > 1 ? "\(command.words[0])..." : command.name
            if !names.contains(name) { names.append(name) }
        }
    }
}
