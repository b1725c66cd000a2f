import Accounts
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Screens
import Terminal
import Transport

extension Option {
    static let from = Option(
        "--from", "WALLET", help: "The wallet or Safe that signs; NAME/3 is a wallet's address number 3")
    static let owner = Option(
        "--owner", "WHO", help: "The Safe's owner to ask (default: the first watched one who has not signed)")
    static let to = Option(
        "--to", "WHO", help: "An address, a contact, a wallet, or for `send` an ENS name or ERC-681 link")
    static let amount = Option("--amount", "X", help: "In whole units, such as 1.5; for `send` also max")
    static let token = Option("--token", "T", help: "A token's symbol or contract, or the coin's symbol")
    static let nonce = Option("--nonce", "N", help: "Use this nonce, not the next free one")
    static let gas = Option("--gas", "N", help: "The gas limit (default: the node's estimate, with room to spare)")
    static let maxFee = Option("--max-fee", "FEE", help: "The most that a unit of gas may cost, such as 30gwei")
    static let tip = Option("--tip", "FEE", help: "The part of that which goes to the block's maker")
    static let legacy = Option("--legacy", help: "Draft a transaction of type 0, which pays its whole gas price")
    static let gasPrice = Option("--gas-price", "FEE", help: "The gas price of a type 0 transaction")
    static let ladder = Option(
        "--ladder", "N", help: "Add N copies at rising fees and a cancel, to be signed in advance")
    static let memo = Option(
        "--memo", "TEXT", help: "A note for the signer's screen and the books; it never goes on chain")
    static let dryRun = Option("--dry-run", help: "Show the review, and store, reserve and write nothing")
    static let preview = Option("--preview", help: "A dry run whose JSON also has the balances that would change")
    static let erc4527 = Option("--erc4527", help: "Emit ERC-4527 codes, for a Keystone or AirGap signer")
}

extension [Option] {
    static let emitting: [Option] = Outbox.roundTripOptions + [.erc4527]
    /// The options for a request that is not a transaction.
    static let signing: [Option] = [.memo, .dryRun, .allow, .strict] + emitting
    static let pricing: [Option] = [.gas, .maxFee, .tip, .gasPrice]
    static let drafting: [Option] = [.nonce] + pricing + [.legacy, .ladder, .preview, .details] + signing
}

extension Invocation {
    func draftOptions() throws -> DraftOptions {
        try refuse(.legacy, with: .maxFee, .tip)
        try refuse(.gasPrice, with: .maxFee, .tip)
        var options = DraftOptions()
        options.nonce = try number(.nonce, in: 0...UInt64.largestCount)
        options.gas = try number(.gas, in: 1...UInt64.largestCount)
        options.feeCap = try value(.maxFee, Denomination.parseFeePerGas)
        options.tip = try value(.tip, Denomination.parseFeePerGas)
        options.gasPrice = try value(.gasPrice, Denomination.parseFeePerGas)
        options.isLegacy = has(.legacy)
        options.feeBumps = Int(try number(.ladder, in: 0...DraftOptions.maxFeeBumps) ?? 0)
        options.isDryRun = has(.dryRun) || has(.preview)
        options.allowed = try allowedCodes()
        options.isStrict = has(.strict)
        options.owner = try value(.owner) { try NameResolver(store()).address(of: $0) }
        return options
    }

    var claims: Claims { Claims(memo: value(.memo)) }

    func sender(in store: Store) throws -> Account { try AccountTable(store).account(required(.from)) }

    /// The Safe that `--from` names, or nil if that is an account with a key.
    func sendingSafe(in store: Store) throws -> Safe? {
        let account: Account = try sender(in: store)
        if try SafeTable(store).isSafeAnywhere(account.address) {
            return try SafeTable(store).safe(at: account.address, on: network(in: store))
        }
        guard !has(.owner) else {
            throw Failure(
                .usage, "\(account.label.quoted) is not watched as a Safe, so it has no owners",
                next: "Leave \(option: "owner") out, or add it with \(watcher: "safe add")")
        }
        return nil
    }
}
