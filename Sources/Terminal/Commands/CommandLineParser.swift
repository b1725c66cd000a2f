import Failures

/// Matches the words of a command line to a program's commands. Options may stand anywhere.
package struct CommandLineParser {
    package enum ParseResult {
        case run(Command, Invocation)
        /// Asks for help on the commands that start with these words.
        case help([String])
        case version
    }

    let program: Program

    package init(for program: Program) { self.program = program }

    package func parse(_ line: [String]) throws -> ParseResult {
        let (words, values) = try split(line)
        if words.first == "help" { return try help(on: Array(words.dropFirst())) }
        if values[Option.help.name] != nil { return try help(on: words) }
        if values[Option.version.name] != nil { return .version }

        let command: Command = try command(startingWith: words)
        let arguments = Array(words.dropFirst(command.words.count))
        try check(arguments, for: command)
        for (name, given) in values.sorted(by: { $0.key < $1.key }) {
            guard let option = program.options(of: command).first(where: { $0.name == name }) else {
                throw misuse("`\(command.name)` has no option \(name)", of: command)
            }
            guard given.count == 1 || option.repeats || option.valueName == nil else {
                throw misuse("\(name) is given twice", of: command)
            }
        }
        try checkStandardInput(for: command, arguments, values)
        return .run(command, Invocation(program: program, arguments: arguments, values: values))
    }

    private func help(on words: [String]) throws -> ParseResult {
        let isGroup: Bool = program.commands.contains { $0.words.starts(with: words) }
        return .help(isGroup ? words : try command(startingWith: words).words)
    }

    /// Only one input may be standard input: the first reader would take all of it, and leave the second an empty text.
    private func checkStandardInput(for command: Command, _ arguments: [String], _ values: [String: [String]]) throws {
        let options: [Option] = program.options(of: command).filter { $0.valueName == "F" }
        let files: [String] = arguments + options.flatMap { values[$0.name] ?? [] }
        guard files.count(where: ["-", "/dev/stdin"].contains) <= 1 else {
            throw Failure(.usage, "standard input is named twice, and can be read once", next: "Name a file for one")
        }
    }

    private func split(_ line: [String]) throws -> (words: [String], values: [String: [String]]) {
        var words: [String] = []
        var values: [String: [String]] = [:]
        var rest: ArraySlice<String> = line[...]
        while let word = rest.popFirst() {
            if word == "--" { return (words + rest, values) }
            // A lone dash is standard input, and a dash before a digit is a negative number.
            guard word.hasPrefix("-"), word.dropFirst().first?.isNumber == false else {
                words.append(word)
                continue
            }
            let (name, attached) = word[...].cut(at: "=")
            let option: Option = try option(named: String(name), after: words)
            values[option.name, default: []].append(try value(of: option, attached: attached, following: &rest))
        }
        return (words, values)
    }

    private func value(of option: Option, attached: Substring?, following rest: inout ArraySlice<String>) throws
        -> String
    {
        guard option.valueName != nil else {
            guard attached == nil else { throw misuse("\(option.name) takes no value") }
            return ""
        }
        if let attached { return String(attached) }
        // Only a slash tells a path that may be left out from the next argument.
        if option.mayLackPath { return rest.first?.contains("/") == true && !rest.isAtOption ? rest.removeFirst() : "" }
        guard !rest.isAtOption, let next = rest.popFirst() else {
            throw Failure(.usage, "\(option.name) has no value", next: "Write \(option.usage)")
        }
        return next
    }

    /// An option may stand before its command, so whether it belongs there is checked later.
    private func option(named name: String, after words: [String]) throws -> Option {
        let own: [Option]? = program.command(startingWith: words).map(program.options)
        guard let option = ((own ?? []) + program.allOptions).first(where: { $0.isCalled(name) }) else {
            throw unknown("option", name, among: (own ?? program.allOptions).map(\.name))
        }
        return option
    }

    private func command(startingWith words: [String]) throws -> Command {
        if let command = program.command(startingWith: words) { return command }
        guard let first = words.first else { throw misuse("no command is given") }
        let group: [Command] = program.commands.filter { $0.words[0] == first }
        guard !group.isEmpty else { throw unknown("command", first, among: program.commands.map { $0.words[0] }) }
        guard words.count > 1 else {
            let choices: String = group.map { $0.words[1] }.joined(separator: ", ")
            throw Failure(.usage, "`\(first)` needs a second word", next: "Add one of \(choices)")
        }
        throw unknown("command", "\(first) \(words[1])", among: group.map(\.name))
    }

    private func check(_ arguments: [String], for command: Command) throws {
        if let missing = command.arguments.dropFirst(arguments.count).first(where: \.isRequired) {
            throw misuse("\(missing.usage) is missing", of: command)
        }
        guard arguments.count > command.arguments.count, !command.arguments.contains(where: \.repeats) else { return }
        // The surplus is not quoted: it may be a secret that was typed in the wrong place.
        let cause: String =
            "`\(command.name)` takes \(pluralized(command.arguments.count, "argument")), not \(arguments.count)"
        let longer: [String] = program.commands.filter { $0.words.dropLast() == command.words[...] }.map(\.name)
        throw suggesting(Suggestions.nearest(to: "\(command.name) \(arguments[0])", among: longer), cause, of: command)
    }

    private func misuse(_ cause: String, of command: Command? = nil) -> Failure {
        Failure(
            .usage, cause,
            next: "See `\([program.name, command?.name, "--help"].compactMap { $0 }.joined(separator: " "))`")
    }

    private func unknown(_ noun: String, _ typed: String, among known: [String]) -> Failure {
        suggesting(Suggestions.nearest(to: typed, among: known), "the \(noun) \(typed.quoted) is unknown")
    }

    private func suggesting(_ nearest: String?, _ cause: String, of command: Command? = nil) -> Failure {
        nearest.map { Failure(.usage, cause, next: "The nearest is `\($0)`") } ?? misuse(cause, of: command)
    }
}

extension ArraySlice<String> {
    fileprivate var isAtOption: Bool { first?.hasPrefix("--") == true }
}
