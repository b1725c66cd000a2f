import Codecs
import Failures
import Terminal
import Vault

extension Command {
    static let walletList = Command("wallet list", summary: "List the wallets") { invocation in
        let wallets: [Wallet] = try invocation.snapshotToShow()?.manifest.wallets ?? []
        try invocation.print(wallets, after: wallets.isEmpty ? "There are no wallets yet." : nil)
        if !wallets.isEmpty, !invocation.has(.passwordFile) {
            invocation.console.note("Before giving out an address, take it from `addresses`, which checks it.")
        }
    }

    static let walletRename = Command(
        "wallet rename", ["OLD", "NEW"], summary: "Rename a wallet", example: "savings treasury"
    ) { invocation in
        let (vault, wallet) = try invocation.unlock(wallet: invocation.arguments[0])
        try vault.rename(wallet.name, to: invocation.arguments[1])
        try invocation.print(vault.manifest.wallets, after: "Renamed \(wallet.name) to \(invocation.arguments[1]).")
    }

    static let walletRemove = Command(
        "wallet remove", ["NAME"], summary: "Delete a wallet and its secret", example: "old"
    ) { invocation in
        let (vault, wallet) = try invocation.unlock(wallet: invocation.arguments[0], before: invocation.confirmRemoval)
        try vault.remove(wallet)
        try invocation.print(vault.manifest.wallets, after: "Removed \(wallet.name).")
    }
}

extension Invocation {
    func print(_ wallets: [Wallet], after sentence: String?) throws {
        try console.result(
            ["wallets": wallets.map(\.details)],
            (sentence.map { console.layout.paragraph($0) } ?? []) + wallets.table(in: console.layout))
    }

    fileprivate func confirmRemoval(of wallet: Wallet) throws {
        var lines: [Line] = console.layout.paragraph(
            "This deletes the wallet \(wallet.name), first address \(wallet.address). Only a backup can bring it back.")
        if !wallet.isBackedUp {
            lines += console.layout.paragraph(
                "Warning: it was never exported, and no backup of it was ever checked.", style: .warning)
        }
        guard !has(.yes) else { return console.note(lines) }
        guard try ask("Type its name to go on: ", after: lines, otherwise: "Add --yes to give consent") == wallet.name
        else {
            throw Failure(.declined, "that is not the wallet's name", next: "Nothing was changed")
        }
    }
}
