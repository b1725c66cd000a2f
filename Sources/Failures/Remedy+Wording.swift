extension Remedy {
    /// The sentence as the terminal, the page and `--json` show it, without its full stop.
    public var text: String { parts.map(\.text).joined() }
}

extension Remedy.Part {
    fileprivate var text: String {
        switch self {
        case .advice(let words):
            return words
        case .command(let program, let command, let options):
            let words: [String] = [program?.name, command].compactMap { $0 } + options.map(Self.spelled)
            return "`\(words.joined(separator: " "))`"
        case .option(let option):
            return Self.spelled(option)
        case .allow(let codes):
            return codes.map { Self.spelled("allow \($0)") }.joined(separator: " ")
        }
    }

    private static func spelled(_ option: String) -> String { "--\(option)" }
}

extension Remedy.Program {
    fileprivate var name: String {
        switch self {
        case .signer: "coldpair-sign"
        case .watcher: "coldpair-watch"
        }
    }
}
