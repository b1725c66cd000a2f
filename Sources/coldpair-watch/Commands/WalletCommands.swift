import Accounts
import AddressBook
import Books
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Platform
import Terminal
import Transport
import Watcher

extension Option {
    fileprivate static let count = Option(
        "--count", "N", help: "How many addresses to watch (default: up to the last in use)")
    fileprivate static let gap = Option("--gap", "N", help: "How many unused addresses end the search (default: 20)")
}

extension Command {
    static let walletAdd = Command(
        "wallet add", ["NAME", "[SOURCE...]"],
        summary: "Watch an address, an account's xpub, or a pairing from the signer",
        options: [.count, .force] + Inbox.options, example: "savings pairing.json --count 5"
    ) { invocation in
        let count: UInt32? = try invocation.number(.count, in: 1...UInt32(Limit.requests.maximum))
        let pairing: Pairing = try invocation.pairing(from: Array(invocation.arguments.dropFirst()))
        try invocation.watch(pairing, named: invocation.arguments[0], count: count)
        if pairing.device != nil {
            invocation.console.note("Before anyone pays it, check the address on the signer's own screen.")
        }
    }

    static let walletImport = Command(
        "wallet import", ["CSV"], summary: "Watch every address of a CSV with the columns name,address",
        options: [.sheet, .force],
        example: "deposits.csv"
    ) { invocation in
        let store: Store = try invocation.store()
        let time: UInt64 = Clock.now
        let sheet: AddressSheet = try invocation.sheet {
            try SheetImporter(store).importWallets($0, replacing: invocation.has(.force))
        }
        try WatchSetup(invocation.sessions(store)).startWatch(ofAddedSince: time)
        try invocation.console.result(
            ["wallets": sheet.entries.map { try WalletTable(store).wallet(named: $0.name).json }],
            saying: "Watching \(pluralized(sheet.entries.count, "wallet")) from the file.")
    }

    static let walletScan = Command(
        "wallet scan", ["NAME"], summary: "Find and watch the further addresses that an xpub or a pairing has used",
        options: [.gap], example: "savings --gap 100"
    ) { invocation in
        let gap: UInt32 =
            try invocation.number(.gap, in: 1...UInt32(Limit.requests.maximum)) ?? AddressDiscovery.defaultGap
        let session: ChainSession = try invocation.session()
        let (store, name, time): (Store, String, UInt64) = (session.store, invocation.arguments[0], Clock.now)
        _ = try AddressDiscovery(session).findUsedAddresses(of: WalletTable(store).wallet(named: name), gap: gap)
        try WatchSetup(invocation.sessions(store)).startWatch(ofAddedSince: time)
        try invocation.show([WalletTable(store).wallet(named: name)])
    }

    static let walletList = Command("wallet list", summary: "List the wallets and their addresses") { invocation in
        try invocation.show(WalletTable(invocation.store()).wallets())
    }

    static let walletRename = Command(
        "wallet rename", ["OLD", "NEW"], summary: "Rename a wallet", example: "cold savings"
    ) { invocation in
        let store: Store = try invocation.store()
        try WalletTable(store).renameWallet(invocation.arguments[0], to: invocation.arguments[1])
        try invocation.show([WalletTable(store).wallet(named: invocation.arguments[1])])
    }

    static let walletRemove = Command(
        "wallet remove", ["NAME"], summary: "Stop watching a wallet; its funds are not touched", example: "old"
    ) {
        invocation in
        let store: Store = try invocation.store()
        let wallet: Wallet = try WalletTable(store).wallet(named: invocation.arguments[0])
        let addresses = Set(wallet.accounts.map(\.address))
        let open: Int =
            try PaymentTable(store).outstandingPayments().count { $0.isOpen && addresses.contains($0.sender) }
            + SafeProposalTable(store).outstandingProposals().count { $0.isOpen && addresses.contains($0.safe) }
        try WalletTable(store).removeWallet(named: wallet.name)
        if open > 0 {
            invocation.console.warn("It has \(pluralized(open, "open payment")), which `status` goes on listing.")
        }
        try invocation.console.result(
            ["wallets": WalletTable(store).wallets().map(\.json)], saying: "No longer watching \(wallet.name).")
    }

    static let walletExport = Command(
        "wallet export", ["[NAME]"], summary: "Write the watched addresses as CSV", options: [.csvOut, .force],
        example: "--out wallets.csv"
    ) { invocation in
        let store: Store = try invocation.store()
        let wallets: [Wallet] =
            try invocation.arguments.first.map(WalletTable(store).wallets(named:)) ?? WalletTable(store).wallets()
        // A slash would keep `wallet import` from taking the name back.
        let rows: [[String]] = wallets.flatMap(\.accounts).map {
            [$0.label.replacing("/", with: " #"), $0.address.description]
        }
        try invocation.export([["name", "address"]] + rows, json: ["wallets": wallets.map(\.json)])
    }
}

extension Invocation {
    /// Without a count, the addresses up to the last one in use are watched.
    func watch(_ pairing: Pairing, named name: String, count: UInt32? = nil) throws {
        let store: Store = try store()
        let time: UInt64 = Clock.now
        let wallet: Wallet = try WalletTable(store).addWallet(
            named: name, pairing: pairing, count: count ?? 1, replacing: has(.force))
        for twin in try AccountTable(store).accounts(at: wallet.accounts[0].address) where twin.wallet != wallet.name {
            console.warn("\(twin.address) is also watched as \(twin.label).")
        }
        try WatchSetup(sessions(store)).startWatch(
            ofAddedSince: time, scanning: count == nil ? wallet : nil)
        try show([WalletTable(store).wallet(named: wallet.name)])
    }

    func pairing(from sources: [String]) throws -> Pairing {
        if sources.count == 1, Files.kind(of: sources[0]) == nil, let typed = try Pairing(typed: sources[0]) {
            return typed
        }
        let pairings: [Pairing] = try Inbox.read(.pairing, self, inputs: sources).flatMap(\.pairings)
        guard let first = pairings.first, pairings.allSatisfy({ $0 == first }) else {
            throw Failure(.ambiguous, "the input holds more than one pairing", next: "Give one for each wallet")
        }
        return first
    }

    fileprivate func show(_ wallets: [Wallet]) throws {
        let rows: [[String]] = wallets.flatMap(\.accounts).map {
            [$0.label, $0.address.description, $0.keyHint.path?.description ?? ""]
        }
        try console.result(
            ["wallets": wallets.map(\.json)],
            rows.isEmpty
                ? ["No wallet is watched. `wallet add` adds one."]
                : console.layout.table(["Wallet", "Address", "Path"], rows))
    }
}

extension Wallet {
    fileprivate var json: JSON {
        [
            "name": name, "addresses": accounts.map(\.address), "device": pairing.device,
            "fingerprint": pairing.fingerprint,
        ]
    }
}
