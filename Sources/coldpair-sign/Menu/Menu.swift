import Failures
import Platform
import Terminal
import Vault

extension Command {
    static let menu = Command("menu", summary: "Be guided step by step. At a terminal, no command does the same") {
        invocation in
        try Menu(invocation).run()
    }
}

/// The menu only puts command lines together. Each runs in a fresh process, so this one never holds a secret and never
/// parses a request.
struct Menu {
    typealias Action = () throws -> Void
    typealias Item = MenuScreen.Item

    static let otherCommandLabel: String = "Any other command"

    let screen: MenuScreen
    let runner: MenuRunner
    let files: FileChooser
    private let home: Home

    init(_ invocation: Invocation) throws {
        let terminal: TTY = try TTY.required(for: "your choices", otherwise: "Name a command")
        if let option = [Option.json, .yes, .passwordFile].first(where: invocation.has) {
            throw Failure(.usage, "the menu is for a person, and takes no \(option.name)", next: "Leave it out")
        }
        let places = Places(stick: Stick())
        screen = MenuScreen(terminal: terminal, stick: places.stick)
        runner = MenuRunner(invocation: invocation, screen: screen, places: places)
        files = FileChooser(screen: screen, places: places)
        home = try invocation.signerHome()
    }

    func run() throws {
        let leave: String = screen.stick == nil ? "Quit" : "Power off, or change the keyboard or the text size"
        do {
            while true {
                let (text, items) = contents()
                try attempt(
                    screen.choose("coldpair signer \(Program.release)", saying: text, leave: leave, from: items))
            }
        } catch is MenuScreen.WentBack {
            return
        }
    }

    /// Runs an action, and comes back to the caller's list however it ends.
    func attempt(_ action: Action) throws {
        do {
            try action()
        } catch is MenuScreen.WentBack {
            return
        } catch let failure as Failure {
            try screen.terminal.device.write(failure.lines)
            try screen.pause()
        }
    }

    /// The manifest's records hold nothing that can spend.
    func wallets() throws -> [Wallet] { try home.snapshot()?.manifest.wallets ?? [] }

    private func contents() -> (text: String?, items: [Item<Action>]) {
        let (wallet, trust) = (WalletMenu(menu: self), TrustMenu(menu: self))
        let restore = Item<Action>("Restore a backup file", wallet.restore)
        let other = Item<Action>(Self.otherCommandLabel, otherCommand)
        do {
            guard try !wallets().isEmpty else {
                return (
                    "There is no wallet here yet. It takes three steps to set one up.",
                    wallet.starts + [restore, other]
                )
            }
        } catch {
            let cause: String = (error as? Failure)?.cause ?? "\(error)"
            return (
                "The vault cannot be read: \(cause).",
                [Item("Repair it", { try runner.run(["repair"]) }), restore, other]
            )
        }
        let items: [Item<Action>] = [
            Item("Sign a request", sign),
            Item("Show an address", { try runner.run(["addresses", "--count", "5"], on: wallet.choose().name) }),
            Item("Pair with a watcher", { try wallet.pair(wallet.choose()) }),
            Item("Contacts and Safes", trust.open),
            Item("Back up", wallet.openBackups),
            Item("Add a wallet", { try screen.choose("Add a wallet", from: wallet.starts)() }),
            Item("Show what was signed", { try runner.run(["log"]) }),
            other,
        ]
        return (nil, items)
    }

    private func sign() throws {
        let source: FileChooser.Source = try files.source("Sign a request")
        guard case .file(let path) = source else {
            try runner.run(["sign", source.argument])
            return
        }
        // The answer to a code in a text file goes back in that form, which is all that another wallet reads.
        let ending: String = path.lowercased().hasSuffix(".ur") ? "ur" : "json"
        let stem: String = path.split(separator: "/").last?.lastIndex(of: ".").map { String(path[..<$0]) } ?? path
        let beside: String = Places.unusedPath(stem + FileChooser.responseMark, ending: ending)
        let output: [String] = try screen.choose(
            "How does the answer go back?",
            from: [Item("As the file \(files.places.label(of: beside))", ["--out", beside]), Item("As a QR code", [])])
        try runner.run(["sign", path] + output, writing: !output.isEmpty)
    }

    private func otherCommand() throws {
        try screen.say("Type what would follow coldpair-sign, such as `policy show`. `help` lists the commands.")
        let words: [String] = try screen.ask("Command").typedWords()
        try runner.runTyped(Array(words.trimmingPrefix(["coldpair-sign"])))
    }
}
