import Codecs
import Failures
import Glibc
import Platform

package struct Program: Sendable {
    package static let release: String = "0.2.0"

    package let name: String
    let summary: String
    /// Each format that the program reads, with the newest version of it.
    let formats: [(name: String, version: UInt64)]
    let sharedOptions: [Option]
    /// The first section holds the everyday commands, which the overview explains. It only names the others.
    let sections: [CommandSection]
    package let commands: [Command]

    package init(
        name: String, summary: String, formats: [(name: String, version: UInt64)], sharedOptions: [Option] = [],
        sections: [CommandSection]
    ) {
        self.name = name
        self.summary = summary
        self.formats = formats
        self.sharedOptions = sharedOptions + [.home, .json, .yes, .help, .version]
        self.sections = sections + [CommandSection("This program", [.manual, .completions])]
        self.commands = self.sections.flatMap(\.commands)
    }

    var allOptions: [Option] { sharedOptions + commands.flatMap(\.options) }

    func options(of command: Command) -> [Option] { command.options + sharedOptions }

    func command(startingWith words: [String]) -> Command? {
        commands.filter { words.starts(with: $0.words) }.max { $0.words.count < $1.words.count }
    }

    /// Runs `prepare`, then the command line, and exits with the status that the outcome calls for. `advice` is
    /// printed after a failure's own remedy.
    package func main(
        _ given: [String]? = nil, advice: (Failure) -> [Line] = { _ in [] }, prepare: () throws -> Void = {}
    ) -> Never {
        // Both signals would kill us in the middle of a write. Ignored, they come back as errors that we can report.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        let line: [String] = given ?? openingMenu(for: Array(CommandLine.arguments.dropFirst()))
        let console = Console { option in line.prefix { $0 != "--" }.contains(where: option.isCalled) }
        do {
            try Descriptor.reserveStandardNumbers()
            try prepare()
            try run(line, on: console)
            exit(0)
        } catch let reported as Reported {
            exit(reported.code.exitStatus)
        } catch {
            let failure = error as? Failure ?? Failure(.system, "\(error)", next: "Report this as a bug")
            console.report(failure, advice: advice(failure))
            exit(failure.code.exitStatus)
        }
    }

    private func run(_ line: [String], on console: Console) throws {
        guard !line.isEmpty else {
            console.note(help(for: [], width: console.layout.width))
            throw Reported(.usage)
        }
        switch try CommandLineParser(for: self).parse(line) {
        case .run(let command, let invocation):
            try command.run(invocation)
        case .help(let words):
            let lines: [Line] = help(for: words, width: console.layout.width)
            try console.result(["help": lines.map(\.text), "commands": declarations(for: words)], lines)
        case .version:
            let versions = JSON.object(formats.map { JSON.Member($0.name, $0.version.json) })
            let list: String = formats.map { "\($0.name) \($0.version)" }.joined(separator: ", ")
            try console.result(
                ["name": name, "version": Self.release, "formats": versions],
                [Line("\(name) \(Self.release)"), Line("Format versions: \(list)")])
        }
    }
}

/// Ends a command that has printed its result, and whose result is that something is wrong.
package struct Reported: Error {
    let code: FailureCode

    package init(_ code: FailureCode) { self.code = code }
}
