import Codecs
import Ethereum
import Failures
import Node
import Terminal
import Watcher

extension Command {
    static let backup = Command(
        "backup", ["FILE"], summary: "Copy the database, even while other commands use it", options: [.force],
        example: "watch-backup.sqlite"
    ) { invocation in
        let path: String = invocation.arguments[0]
        try invocation.checkOutput(path)
        try invocation.store().backUp(to: path, replacing: invocation.has(.force))
        try invocation.console.result(
            ["file": path], saying: "Wrote \(path). It holds your addresses, your books and any API keys.")
    }

    static let restore = Command(
        "restore", ["FILE"], summary: "Replace the database with a backup, and keep the old one beside it",
        example: "watch-backup.sqlite"
    ) { invocation in
        let (aside, dropped) = try Store.restore(from: invocation.arguments[0], home: invocation.home())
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
        summary: "After a restore, see the nonces used since the backup, and allow drafting",
        example: "savings --yes"
    ) { invocation in
        let watcher: Watcher = try invocation.watcher()
        let forgotten: [ForgottenNonces] = try watcher.forgottenNonces(
            of: watcher.store.accounts(invocation.arguments.first).map(\.address))
        if !forgotten.isEmpty {
            try invocation.confirm(
                "The backup may know nothing of these. Will you take care not to pay them again?",
                after: forgotten.flatMap { try watcher.lines(of: $0, invocation.console.layout) })
        }
        for item in forgotten { try watcher.acknowledge(item.address) }
        let objects: [JSON] = forgotten.map {
            ["address": $0.address, "firstNonce": $0.nonces.lowerBound, "nextNonce": $0.nonces.upperBound]
        }
        try invocation.console.result(
            ["acknowledged": objects],
            saying: forgotten.isEmpty ? "Nothing needs acknowledging." : "Drafting is allowed.")
    }
}

extension Watcher {
    fileprivate func lines(of forgotten: ForgottenNonces, _ layout: Layout) throws -> [Line] {
        let currencies: [Currency] = try store.currencies(on: network)
        let fields: [(label: String, value: String)] = try transactions(behind: forgotten).map { nonce, found in
            guard let found else { return ("Nonce \(nonce)", "still in the pool, or the node cannot find it") }
            let payment: String? = Transfer(found.call).flatMap { transfer in
                currencies.first { $0.token == transfer.token }
                    .map { "\($0.denomination.format(transfer.amount)) to \(transfer.recipient)" }
            }
            let call: String = found.call.to.map { "a call to \($0)" } ?? "a new contract"
            return ("Nonce \(nonce)", "\(payment ?? call), in \(found.listed.hash)")
        }
        return layout.paragraph("\(forgotten.address) has used \(forgotten.text):", style: .strong)
            + layout.fields(fields)
    }
}
