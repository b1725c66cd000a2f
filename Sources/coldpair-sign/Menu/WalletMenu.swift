import Terminal
import Vault

/// Leads through setting a wallet up, pairing it and backing it up.
struct WalletMenu {
    typealias Item = MenuScreen.Item

    let menu: Menu

    private var screen: MenuScreen { menu.screen }
    private var runner: MenuRunner { menu.runner }

    var starts: [Item<Menu.Action>] { [Item("Make a new wallet", create), Item("Import a wallet", importWallet)] }

    /// A lone wallet needs no question.
    func choose() throws -> Wallet {
        let wallets: [Wallet] = try menu.wallets()
        return try wallets.count == 1
            ? wallets[0] : screen.choose("Which wallet?", from: wallets.map { Item($0.name, $0) })
    }

    @discardableResult
    func pair(_ wallet: Wallet, title: String = "Pair with a watcher") throws -> Bool {
        let path: String? = try menu.files.destination(title, named: wallet.name + FileChooser.pairingMark)
        guard try runner.run(["pair"] + (path.map { ["--out", $0] } ?? []), on: wallet.name, writing: path != nil)
        else {
            return false
        }
        // The code has pushed the address off the screen. The command has just authenticated this record.
        try screen.terminal.clear()
        let input: String = path.flatMap { $0.split(separator: "/").last }.map(String.init) ?? "--camera"
        try screen.say("On the online machine, the pairing is taken in with:")
        try screen.say("  coldpair-watch wallet add \(wallet.name.asShellWord) \(input.asShellWord)")
        try screen.say("The watcher must show this first address:")
        try screen.say("  \(wallet.address)", style: .strong)
        try screen.pause()
        return true
    }

    func openBackups() throws {
        let items: [Item<Menu.Action>] = [
            Item("Write the whole vault as one encrypted file", backUp),
            Item("Check a wallet's paper backup", { _ = try check(choose()) }),
            Item("Restore a backup file", restore),
        ]
        try screen.choose("Back up", from: items)()
    }

    func restore() throws {
        try runner.run(["restore"], on: menu.files.file("Restore a backup file", endingIn: ["backup"]))
    }

    private func backUp() throws {
        try runner.run(["backup"], on: menu.files.backupDestination(), writing: true)
    }

    private func create() throws {
        let options: [String] = try screen.choose(
            "Step 1 of 3: make a wallet",
            saying: "Have pen and paper ready, and nobody behind you. If in doubt, take the first.",
            from: [
                Item("24 words", []),
                Item("24 words, with rolls of a die mixed in", ["--dice"]),
                Item("24 words, and a passphrase that is stored nowhere", ["--passphrase"]),
                Item("Three shares for three places, of which any two give the wallet", ["--shares", "2/3"]),
            ])
        try setUp(by: ["wallet", "create"] + options)
    }

    private func importWallet() throws {
        var options: [String] = try screen.choose(
            "Step 1 of 3: import a wallet", saying: "What do you have?",
            from: [
                Item("Its words", ["mnemonic"]),
                Item("Its words and a passphrase", ["mnemonic", "--passphrase"]),
                Item("SLIP-39 shares", ["shares"]),
                Item("A private key", ["key"]),
                Item("A keystore file", ["keystore", "--file"]),
            ])
        if options.last == "--file" { options.append(try menu.files.file("The keystore file", endingIn: ["json"])) }
        try setUp(by: ["wallet", "import", "--format"] + options)
    }

    private func setUp(by line: [String]) throws {
        let before: [Wallet] = try menu.wallets()
        let name: String = try screen.ask("A name for the wallet", usual: before.isEmpty ? "savings" : nil)
        guard try runner.run(line, on: name) else { return }
        guard let wallet = try menu.wallets().first(where: { !before.map(\.name).contains($0.name) }) else { return }
        // A keystore file is its own backup, and has just been opened.
        if !line.contains("keystore") { try menu.attempt { try insistOnCheck(of: wallet) } }
        while try !pair(wallet, title: "Step 3 of 3: pair with a watcher") {}
    }

    private func insistOnCheck(of wallet: Wallet) throws {
        repeat {
            try screen.choose(
                "Step 2 of 3: check the backup",
                saying: "If the vault is lost, only your paper brings \(wallet.name) back. Type it in from the paper, "
                    + "to prove that it is right. What you type is not shown.",
                leave: "Later", from: [Item("Check it now", ())])
        } while try !check(wallet)
    }

    private func check(_ wallet: Wallet) throws -> Bool {
        try runner.run(["wallet", "check", "--format", wallet.kind.rawValue], on: wallet.name)
    }
}
