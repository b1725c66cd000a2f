import Codecs

/// Works out what may be typed at the cursor. It knows only the declarations, so pressing Tab opens no home.
enum Completion {
    case words([(word: String, meaning: String)])
    case files

    /// A value with one of these names is, or may be, a path.
    private static let pathNames: Set<String> = ["F", "FILE", "DIR", "CSV", "LIST", "INPUT", "SOURCE", "DEVICE"]

    /// `typed` is what follows the program's name, up to the word under the cursor, which may be empty.
    init(after typed: [String], of program: Program) {
        let current: String = typed.last ?? ""
        let (words, awaiting) = Self.read(typed.dropLast(), of: program)
        let command: Command? = program.command(startingWith: words)
        let options: [Option] = command.map(program.options) ?? program.sharedOptions
        let (name, attached) = current[...].cut(at: "=")

        if let awaiting, !current.hasPrefix("--") {
            self = Self.value(of: options.first { $0.name == awaiting.name } ?? awaiting)
        } else if attached != nil, let option = options.first(where: { $0.name == name }) {
            self = Self.value(of: option, after: "\(name)=")
        } else if current.hasPrefix("-") {
            self = .words(options.map { ($0.name, $0.help) })
        } else {
            self = Self.nextWord(after: words, of: program)
        }
        if case .words(let all) = self { self = .words(all.filter { $0.word.hasPrefix(current) }) }
    }

    /// The words that are neither options nor their values, and the option whose value comes next.
    private static func read(_ typed: ArraySlice<String>, of program: Program) -> ([String], Option?) {
        var words: [String] = []
        var awaiting: Option?
        for word in typed {
            if awaiting == nil, !word.hasPrefix("-") { words.append(word) }
            awaiting = program.allOptions.first { $0.isCalled(word) && $0.valueName != nil }
        }
        return (words.first == "help" ? Array(words.dropFirst()) : words, awaiting)
    }

    private static func value(of option: Option, after prefix: String = "") -> Completion {
        option.choices.isEmpty
            ? value(called: option.valueName ?? "", after: prefix) : .words(option.choices.map { (prefix + $0, "") })
    }

    /// The name is as in a usage line: `[INPUT...]`, or `12|24` for choices.
    private static func value(called name: String, after prefix: String = "") -> Completion {
        if name.contains("|") { return .words(name.split(separator: "|").map { (prefix + $0, "") }) }
        return pathNames.contains(name.filter(\.isLetter)) ? .files : .words([])
    }

    private static func nextWord(after words: [String], of program: Program) -> Completion {
        let longer: [Command] = program.commands.filter { $0.words.starts(with: words) && $0.words != words }
        guard longer.isEmpty else { return .words(summaries(of: longer, byWord: words.count)) }
        guard let command = program.command(startingWith: words) else { return .words([]) }
        let rest: ArraySlice<Argument> = command.arguments.dropFirst(words.count - command.words.count)
        return value(called: (rest.first ?? command.arguments.first(where: \.repeats))?.usage ?? "")
    }

    /// A word that only starts commands is explained by the words that may follow it.
    private static func summaries(of commands: [Command], byWord index: Int) -> [(word: String, meaning: String)] {
        Dictionary(grouping: commands) { $0.words[index] }.sorted { $0.key < $1.key }.map { word, group in
            let whole: Command? = group.first { $0.words.count == index + 1 }
            return (word, whole?.summary ?? group.compactMap(\.words.last).joined(separator: ", "))
        }
    }
}
