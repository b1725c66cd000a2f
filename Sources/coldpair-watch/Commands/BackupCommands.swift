import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Node
import Payments
import Terminal
import Watcher

extension Command {
    static let backup = Command(
        "backup", ["FILE"], summary: "Copy the database, even while other commands use it", options: [.force],
        example: "watch-backup.sqlite"
    ) { invocation in
        let path: String = invocation.arguments[0]
        try invocation.checkOutput(path)
        try Backups(invocation.store()).backUp(to: path, replacing: invocation.has(.force))
        try invocation.console.result(
            ["file": path],
            saying: "Wrote \(path). It holds your addresses, your books, any API keys and the browser extension's key.")
    }

    static let restore = Command(
        "restore", ["FILE"], summary: "Replace the database with a backup, and keep the old one beside it",
        example: "watch-backup.sqlite"
    ) { invocation in
        let restoration = try Restoration(from: invocation.arguments[0], home: invocation.home())
        let (aside, dropped) = (restoration.previous, restoration.droppedWallets)
        if !dropped.isEmpty {
            invocation.console.warn("Not in the backup, and so no longer watched: \(dropped.joined(separator: ", ")).")
        }
        try invocation.console.result(
            ["restored": invocation.arguments[0], "previous": aside, "droppedWallets": dropped],
            saying: "Restored. The database from before is \(aside). An address that has sent anything since the "
                + "backup cannot draft until you have seen that with `coldpair-watch acknowledge`.")
    }

    static let acknowledge = Command(
        "acknowledge", ["[WALLET]"],
        summary: "After a restore or a recovery, see the nonces that nothing explains, and allow drafting",
        example: "savings --yes"
    ) { invocation in
        let session: ChainSession = try invocation.session()
        let forgotten: [ForgottenNonces] = try RestoreHolds(session).forgottenNonces(
            of: AccountTable(session.store).accounts(invocation.arguments.first).map(\.address))
        if !forgotten.isEmpty {
            try invocation.confirm(
                "This watcher may know nothing of these. Will you take care not to pay them again?",
                after: forgotten.flatMap { try $0.lines(invocation.console.layout, asking: session) })
        }
        for item in forgotten { try RestoreHolds(session).acknowledge(item.address, upTo: item.nonces.upperBound) }
        let objects: [JSON] = forgotten.map {
            ["address": $0.address, "firstNonce": $0.nonces.lowerBound, "nextNonce": $0.nonces.upperBound]
        }
        try invocation.console.result(
            ["acknowledged": objects],
            saying: forgotten.isEmpty ? "Nothing needs acknowledging." : "Drafting is allowed.")
    }
}
