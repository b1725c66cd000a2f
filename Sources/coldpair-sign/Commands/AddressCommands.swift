import Codecs
import Envelope
import Ethereum
import Failures
import Platform
import Terminal
import Transport
import Vault

extension Command {
    static let addresses = Command(
        "addresses", ["NAME"], summary: "List a wallet's addresses, derived afresh from its secret",
        options: [.start, .count, .passphraseFile], example: "savings --count 5"
    ) { invocation in
        let start: UInt32 = try invocation.number(.start, in: 0...PathScheme.lastIndex) ?? 0
        let count: UInt32 = try invocation.number(.count, in: 1...UInt32(Limit.requests.maximum)) ?? 10
        let (vault, wallet) = try invocation.unlock(wallet: invocation.arguments[0])
        let accounts: [Pairing.Account] = try vault.keyring(of: wallet, passphrase: invocation.passphrase)
            .accounts(at: start..<min(start + count, PathScheme.lastIndex + 1))
        try invocation.console.result(
            ["addresses": Parallel.map(accounts) { ["path": $0.path, "address": $0.address] as JSON }],
            invocation.console.layout.table(
                ["Index", "Address", "Path"],
                accounts.enumerated().map { ["\(Int(start) + $0)", "\($1.address)", $1.path?.description ?? ""] }))
    }

    static let owns = Command(
        "owns", ["ADDRESS"], summary: "Say whether this vault has an address's key", options: [.passphraseFile],
        example: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
    ) { invocation in
        let address = try Address(parsing: invocation.arguments[0])
        let vault: Vault = try invocation.unlock(invocation.signerHome().requiredSnapshot())
        let (wallet, path) = try vault.owner(of: address, passphrase: invocation.passphrase)
        try invocation.console.result(
            ["wallet": wallet.name, "addresses": [["path": path, "address": address] as JSON]],
            saying: "\(address) is ours: the wallet \(wallet.name)\(path.map { ", at \($0)" } ?? "").")
    }

    static let pair = Command(
        "pair", ["NAME"], summary: "Give a wallet's public half to a watcher",
        options: Outbox.options + [.listed, .passphraseFile], example: "savings --out pairing.json"
    ) { invocation in
        let outbox: Outbox = try Outbox(for: .pairing, invocation)
        let count: UInt32 = try invocation.number(.listed, in: 1...Wallet.searchDepth) ?? Keyring.defaultListedAccounts
        let (vault, wallet) = try invocation.unlock(wallet: invocation.arguments[0])
        let keyring: Keyring = try vault.keyring(of: wallet, passphrase: invocation.passphrase)
        invocation.console.note("The watcher must show this first address: \(keyring.address)")
        try outbox.deliver(.pairing(keyring.pairing(listing: count)))
    }
}

extension Option {
    fileprivate static let start = Option("--start", "K", help: "The first index (default: 0)")
    fileprivate static let count = Option("--count", "N", help: "How many addresses (default: 10)")
    fileprivate static let listed = Option(
        "--count", "N", help: "How many addresses of a ledger-live wallet, which has no xpub (default: 10)")
}
