/// One declaration feeds the parser, the help, the manual page and the completions, so they cannot disagree.
package struct Command: Sendable {
    /// A name is one or two words: `sign`, `wallet create`.
    package let name: String
    package let arguments: [Argument]
    package let summary: String
    package let options: [Option]
    /// The example is what follows the command's name in a typical use.
    package let example: String
    package let run: @Sendable (Invocation) throws -> Void

    package init(
        _ name: String, _ arguments: [Argument] = [], summary: String, options: [Option] = [], example: String = "",
        run: @escaping @Sendable (Invocation) throws -> Void
    ) {
        self.name = name
        self.arguments = arguments
        self.summary = summary
        self.options = options
        self.example = example
        self.run = run
    }

    var words: [String] { name.split(separator: " ").map(String.init) }
    var usage: String { ([name] + arguments.map(\.usage) + ["[OPTIONS]"]).joined(separator: " ") }
    var exampleLine: String { "\(name) \(example)".trimmedEnd }
}

/// A positional argument, written as in a usage line: `NAME`, `[WALLET]`, `INPUT...`.
package struct Argument: Sendable, ExpressibleByStringLiteral {
    let usage: String

    package init(stringLiteral usage: String) { self.usage = usage }

    var isRequired: Bool { !usage.hasPrefix("[") }
    var repeats: Bool { usage.contains("...") }
}

package struct Option: Sendable {
    package let name: String
    /// The help calls the option's value by this name. A switch has none, and a path in brackets may be left out.
    let valueName: String?
    let short: String?
    let repeats: Bool
    /// The values that a shell offers.
    let choices: [String]
    let help: String

    package init(
        _ name: String, _ valueName: String? = nil, short: String? = nil, repeats: Bool = false, choices: [String] = [],
        help: String
    ) {
        self.name = name
        self.valueName = valueName
        self.short = short
        self.repeats = repeats
        self.choices = choices
        self.help = help
    }

    func isCalled(_ word: String) -> Bool { name == word || short == word }

    var mayLackPath: Bool { valueName?.hasPrefix("[") == true }

    var usage: String { [short.map { "\($0)," }, name, valueName].compactMap { $0 }.joined(separator: " ") }
}

extension Option {
    package static let home = Option(
        "--home", "DIR", help: "Where state is kept (default: $COLDPAIR_HOME, else $XDG_DATA_HOME/coldpair)")
    package static let json = Option(
        "--json", help: "Print one JSON object on standard output, and all else on standard error")
    package static let yes = Option("--yes", short: "-y", help: "Give consent without being asked")
    package static let force = Option("--force", help: "Replace what is already there")
    static let help = Option("--help", short: "-h", help: "Show help")
    static let version = Option("--version", help: "Show the release and its format versions")
}

extension CaseIterable where Self: RawRepresentable<String> {
    /// The cases as they are typed.
    package static var choices: [String] { allCases.map(\.rawValue) }
}
