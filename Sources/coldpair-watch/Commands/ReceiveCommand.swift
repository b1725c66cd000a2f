import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Platform
import Terminal
import Transport

extension Option {
    fileprivate static let pictureOut = Option("--out", "FILE", short: "-o", help: "Write the code as a .png")
}

extension Command {
    static let receive = Command(
        "receive", ["WALLET"], summary: "Show an address, with an ERC-681 code for the payer",
        options: [.amount, .token, .pictureOut, .force],
        example: "savings --amount 250 --token USDC"
    ) { invocation in
        let store: Store = try invocation.store()
        let account: Account = try AccountTable(store).account(invocation.arguments[0])
        let link: PaymentLink = try invocation.link(to: account.address, in: store)
        if let path = invocation.value(.pictureOut) {
            guard path.lowercased().hasSuffix(".png") else {
                throw Failure(
                    .usage, "a payment code cannot be written as \(path.quoted)", next: "End the name in .png")
            }
            try invocation.checkOutput(path)
            try Files.write(
                PNG.encode(QRCode(link.description).picture), to: path, access: .everyone,
                replacing: invocation.has(.force))
        } else if !invocation.console.isJSON, Descriptor.standardOutput.isTerminal, let terminal = TTY(),
            try !TerminalCode(on: terminal).showStill(link.description)
        {
            invocation.console.note("The window is too small for the code. Enlarge it, or use --out.")
        }
        try invocation.console.result(
            ["wallet": account.wallet, "address": account.address, "chainId": link.chainID, "link": link],
            [Line(account.address.description, style: .strong), Line(link.description)])
        let check: String = try SafeTable(store).isSafeAnywhere(account.address) ? "safe list" : "owns"
        invocation.console.note(
            "This machine is online and could lie. For a large sum, check with `coldpair-sign \(check)` first.")
    }
}

extension Invocation {
    /// A bare address needs no network. An amount or a token does.
    fileprivate func link(to address: Address, in store: Store) throws -> PaymentLink {
        guard try has(.amount) || has(.token) || networkIfAny(in: store) != nil else {
            return PaymentLink(recipient: address, chainID: nil, asset: .coin, amount: nil)
        }
        let network: Network = try network(in: store)
        // A Safe's address may be empty, or someone else's, on a network where it is not watched.
        if try SafeTable(store).safe(at: address, on: network)?.state == nil,
            try SafeTable(store).isSafeAnywhere(address)
        {
            console.warn("This Safe has not been seen on the chain yet. `safe show` looks again.")
        }
        let currency: AssetInfo =
            try value(.token, { try TokenLookup(sessions(store).on(network)).currency($0) })
            ?? AssetInfo(coinOf: network)
        return PaymentLink(
            recipient: address, chainID: network.chainID, asset: currency.id,
            amount: try value(.amount, currency.denomination.parse))
    }
}
