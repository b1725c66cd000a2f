import Database
import Failures
import Terminal

/// The questions of `setup`. Each is asked until it gets an answer that works, or the person presses Ctrl-C.
struct SetupDialogue {
    let invocation: Invocation
    private let terminal: TTY

    init(_ invocation: Invocation) throws {
        guard !invocation.console.isJSON, let terminal = TTY() else {
            let network: Remedy = "\(watcher: "network add NAME", options: "rpc URL"), \(command: "network check")"
            throw Failure(
                .noTerminal, "`setup` asks questions, so it needs a terminal and has no JSON",
                next: "In a script, run \(network), \(command: "wallet add NAME PAIRING") and \(command: "sync")")
        }
        self.invocation = invocation
        self.terminal = terminal
    }

    func heading(_ text: String) { invocation.console.note(["", Line(text, style: .strong)]) }

    func say(_ text: String) { invocation.console.note(text) }

    /// Gives the answer to `use`, and asks again if that fails. No other answer would mend a fault of the home.
    func ask<Result>(_ question: String, suggesting suggestion: String? = nil, use: (String) throws -> Result) throws
        -> Result
    {
        while true {
            let typed = try read(suggestion.map { "\(question) [\($0)]: " } ?? "\(question): ")
            guard let answer = typed.isEmpty ? suggestion : typed else { continue }
            do {
                return try use(answer)
            } catch let failure as Failure where !failure.isAboutStorage && failure.code != .database {
                invocation.console.progress(nil)
                invocation.console.note(failure.lines)
            }
        }
    }

    func agrees(_ question: String, suggesting suggestion: String? = nil) throws -> Bool {
        try ask("\(question) (yes or no)", suggesting: suggestion) { answer in
            switch answer.lowercased() {
            case "y", "yes": true
            case "n", "no": false
            default: throw Failure(.usage, "that is neither yes nor no", next: "Type one of them")
            }
        }
    }

    private func read(_ prompt: String) throws -> String {
        do {
            return try terminal.askDiscardingTypeahead(prompt)
        } catch let failure as Failure where failure.code == .declined {
            throw Failure(.declined, failure.cause, next: "What is done is kept, and \(watcher: "setup") goes on")
        }
    }
}
