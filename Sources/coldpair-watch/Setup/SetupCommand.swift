import Accounts
import Database
import Failures
import Terminal

extension Command {
    static let setup = Command("setup", summary: "Start here: choose a node, pair with the signer, and sync") {
        invocation in
        let dialogue = try SetupDialogue(invocation)
        // What is done is read from the home, so a second run goes on where the first one stopped.
        let store = try invocation.store()
        let wallets = try WalletTable(store).wallets().map(\.name)

        dialogue.heading("Step 1 of 4: the network")
        if let network = try invocation.networkIfAny(in: store) {
            dialogue.say("Done already: \(network.name), chain id \(network.chainID).")
        } else {
            try NetworkSetup(dialogue).choose()
        }

        dialogue.heading("Step 2 of 4: the node")
        if wallets.isEmpty {
            try NetworkSetup(dialogue).check(invocation.network(in: store))
        } else {
            dialogue.say("`coldpair-watch network check` checks it again.")
        }

        dialogue.heading("Step 3 of 4: pairing")
        if wallets.isEmpty {
            try PairingSetup(dialogue).pair()
        } else {
            dialogue.say("Done already: \(pluralized(wallets.count, "wallet")). `coldpair-watch wallet add` adds more.")
        }

        dialogue.heading("Step 4 of 4: the first sync")
        try Command.sync.run(invocation.with())

        dialogue.heading("Ready")
        dialogue.say(
            "`coldpair-watch balance` shows your funds, and `send` drafts a payment. Keep `sync --follow` running to "
                + "hear of a theft. The books start today, and `sync --from-block N` reads what came before.")
    }
}
