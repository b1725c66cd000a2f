import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Platform
import Reports
import Terminal
import Transport
import Watcher

extension Option {
    static let threshold = Option("--threshold", "N", help: "How many owners must sign")
    fileprivate static let firstOwner = Option(
        "--owner", "WHO", repeats: true, help: "A wallet, contact or address that will own it")
    fileprivate static let salt = Option(
        "--salt", "N", help: "Gives the same owners another address (default: the lowest unused)")
    fileprivate static let createdBy = Option(
        "--created-by", "HASH", help: "The transaction that created the Safe, where the node cannot find it")
}

extension Command {
    static let safeAdd = Command(
        "safe add", ["NAME", "ADDRESS"], summary: "Watch a Safe on the network in use, as a wallet of that name",
        example: "treasury 0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"
    ) { invocation in
        let session: ChainSession = try invocation.session()
        let time: UInt64 = Clock.now
        let address = try Address(parsing: invocation.arguments[1], on: session.network.chainID)
        let safe: Safe = try SafeReader(session).add(address, named: invocation.arguments[0])
        try WatchSetup(invocation.sessions(session.store)).startWatch(ofAddedSince: time)
        try invocation.show(safe, on: session)
        invocation.console.note(
            "coldpair does not read Safe's Transaction Service, so it does not see what co-owners queue in Safe's app.")
    }

    static let safeCreate = Command(
        "safe create", ["NAME"], summary: "Draft the creation of a Safe, and watch it",
        options: [.firstOwner, .threshold, .from, .salt] + .drafting,
        example: "treasury --owner cfo --owner ceo --owner reserve --threshold 2 --from cfo --out request.json"
    ) { invocation in
        var options: DraftOptions = try invocation.draftOptions()
        options.owner = nil
        _ = try (invocation.required(.firstOwner), invocation.required(.threshold))
        let output = try RequestOutput(invocation)
        let session: ChainSession = try invocation.session()
        let time: UInt64 = Clock.now
        let (safe, draft) = try SafeCreator(session).create(
            invocation.arguments[0], owners: invocation.addresses(.firstOwner, in: session.store),
            threshold: invocation.number(.threshold, in: 0...UInt64.largestCount) ?? 0,
            salt: invocation.value(.salt, UInt256.init(parsing:)), from: invocation.sender(in: session.store),
            claims: invocation.claims, options: options)
        try WatchSetup(invocation.sessions(session.store)).startWatch(ofAddedSince: time)
        invocation.console.note("The Safe \(safe.name) will be at \(safe.address) on \(session.network.name).")
        try output.emit(draft, previewedIn: session)
    }

    static let safeList = Command("safe list", summary: "List the Safes of the network in use") { invocation in
        let session: ChainSession = try invocation.session()
        let safes: [Safe] = try SafeReader(session).refreshAll()
        let report = SafeReport(session.store)
        try invocation.console.result(
            ["safes": safes.map(report.json)], report.table(of: safes, in: invocation.console.layout))
    }

    static let safeShow = Command(
        "safe show", ["NAME"], summary: "Show a Safe's owners, threshold, nonce, modules and guard", example: "treasury"
    ) { invocation in
        let session: ChainSession = try invocation.session()
        try invocation.show(SafeReader(session).refresh(invocation.namedSafe(on: session)), on: session)
    }

    static let safeExport = Command(
        "safe export", ["NAME"], summary: "Emit the card that tells a signer of a Safe",
        options: [.createdBy] + Outbox.options, example: "treasury --out card.json"
    ) { invocation in
        let outbox = try Outbox(for: .safeCard, invocation)
        let session: ChainSession = try invocation.session()
        let card: SafeCard = try SafeCards(session).card(
            of: invocation.namedSafe(on: session), createdBy: invocation.value(.createdBy, Hash.init(parsing:)))
        if card.creation == nil {
            invocation.console.warn(
                "The Safe's creation was not found, so a signer cannot prove this card. --created-by HASH names it.")
        }
        try outbox.deliver(.safeCard(card))
    }
}

extension Invocation {
    /// The Safe that the first argument names.
    func namedSafe(on session: ChainSession) throws -> Safe {
        try SafeTable(session.store).safe(named: arguments[0], on: session.network)
    }

    func addresses(_ option: Option, in store: Store) throws -> [Address] {
        let resolver = NameResolver(store, on: try network(in: store).chainID)
        return try withContext(option.name) { try values(option).map(resolver.address(of:)) }
    }

    fileprivate func show(_ safe: Safe, on session: ChainSession) throws {
        let contracts: [Address] = try SafeOwnerCheck(session).contracts(among: safe.expectedState?.owners ?? [])
        let report = SafeReport(session.store)
        try console.result(report.json(of: safe), report.lines(of: safe, contracts: contracts, in: console.layout))
    }
}
