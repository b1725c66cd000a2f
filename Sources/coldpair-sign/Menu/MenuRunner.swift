import Failures
import Platform
import Terminal

/// Runs the menu's command lines, each in a fresh process, and leaves the outcome on the screen until it is read.
struct MenuRunner {
    let invocation: Invocation
    let screen: MenuScreen
    let places: Places

    /// Returns whether the command succeeded. `names` are the person's words, which must not pass for options.
    /// `writing` says that the command writes a file.
    @discardableResult
    func run(_ line: [String], on names: String..., writing: Bool = false) throws -> Bool {
        try run(line + ["--"] + names, in: nil, writing: writing) { failure in
            MenuAdvice(line: line, names: names, layout: screen.terminal.layout).lines(after: failure)
        }
    }

    /// On the image a typed command runs on the request stick, so that a file's bare name is enough.
    func runTyped(_ line: [String]) throws {
        let folder: String? = places.stick == nil ? nil : places.folders().first
        _ = try run(line, in: folder, writing: folder != nil) { _ in [] }
    }

    private func run(_ line: [String], in folder: String?, writing: Bool, advice: (Failure) -> [Line]) throws -> Bool {
        let stick: Stick? = writing ? places.stick : nil
        // The parser refuses a second --home, so no typed command can open a vault on the request stick.
        let shared: [String] = [Option.home.name, Files.resolved(try invocation.home()), Option.page.name]
        try stick?.allowWriting()
        let outcome = Result {
            try invocation.runInFreshProcess(shared + line, in: folder, on: screen.terminal, advice: advice)
        }
        try stick?.flush()
        let succeeded: Bool = try outcome.get()
        try screen.pause(after: stick == nil ? nil : "The request stick can be taken out.")
        return succeeded
    }
}
