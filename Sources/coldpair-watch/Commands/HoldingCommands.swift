import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Payments
import Terminal

extension Option {
    fileprivate static let searchFrom = Option(
        "--from-block", "N", help: "Search the logs from this block, not from the chain's start")
    fileprivate static let spender = Option("--spender", "WHO", help: "Only what this address or contact may take")
    fileprivate static let approved = Option("--token", "T", help: "Only for this symbol or contract")
}

private let mayBeMore: String =
    "Not all logs were searched, so other approvals may stand. Use a node that serves them all. With any node, "
    + "`revoke --spender WHO` finds what one spender may take of the added tokens."

extension Command {
    static let nfts = Command(
        "nfts", ["[WALLET]"], summary: "List the ERC-721 and ERC-1155 items that the wallets hold",
        options: [.searchFrom], example: "savings"
    ) { invocation in
        let session: ChainSession = try invocation.session()
        let (block, nfts) = try NFTFinder(session).nfts(
            of: AccountTable(session.store).accounts(invocation.arguments.first), fromBlock: invocation.firstBlock())
        let rows: [[String]] = nfts.map {
            [$0.account.label, $0.contract.description, $0.symbol, $0.standard, "\($0.count)", "\($0.id)"]
        }
        try invocation.console.result(
            ["block": block, "nfts": nfts],
            rows.isEmpty
                ? ["No NFT is held."]
                : invocation.console.layout.table(["Wallet", "Contract", "Calls itself", "Kind", "Count", "Id"], rows))
    }

    static let approvals = Command(
        "approvals", ["[WALLET]"], summary: "List who may take the wallets' tokens: allowances, operators and Permit2",
        options: [.searchFrom], example: "savings"
    ) { invocation in
        let session: ChainSession = try invocation.session()
        let (block, approvals, isComplete) = try ApprovalFinder(session).approvals(
            of: AccountTable(session.store).accounts(invocation.arguments.first), fromBlock: invocation.firstBlock())
        let spenders = try ContactTable(session.store).contacts(at: approvals.map(\.spender))
        let names = Dictionary(keepingFirst: spenders.map { ($0.address, " (\($0.name))") })
        let lines: [Line] = approvals.flatMap { approval in
            [Line("\(approval.account.label): \(approval.extent)", style: .strong)]
                + invocation.console.layout.fields([
                    ("Spender", "\(approval.spender)\(names[approval.spender] ?? "")"),
                    ("Token", "\(approval.token)\(approval.isVerified ? "" : " (unverified)")"),
                ])
        }
        let whole: [Line] = lines.isEmpty ? ["Nothing is approved."] : lines
        try invocation.console.result(
            ["block": block, "approvals": approvals, "complete": isComplete],
            isComplete ? whole : lines + invocation.console.layout.paragraph(mayBeMore))
    }

    static let revoke = Command(
        "revoke", summary: "Draft the removal of an address's approvals: all, or those that the options name",
        options: [.from, .owner, .spender, .approved, .searchFrom] + .drafting,
        example: "--from savings --token USDC --out request.json"
    ) { invocation in
        let options: DraftOptions = try invocation.draftOptions()
        let output = try RequestOutput(invocation)
        let session: ChainSession = try invocation.session()
        let account: Account = try invocation.sender(in: session.store)
        _ = try invocation.sendingSafe(in: session.store)
        let spender: Address? = try invocation.value(.spender, NameResolver(session).address(of:))
        let token: Address? = try invocation.value(.approved) {
            try Address.looksLike($0) ? Address(parsing: $0) : TokenLookup(session).currency($0).id.contract ?? .zero
        }
        let found = try ApprovalFinder(session).approvals(
            of: [account], fromBlock: invocation.firstBlock(), spender: spender)
        if !found.isComplete, spender == nil { invocation.console.warn(mayBeMore) }
        let named: [Approval] = found.approvals.filter { approval in
            (spender == nil || approval.spender == spender) && (token == nil || approval.token == token)
        }
        let chosen: [Revocation] = try ApprovalFinder(session).revocations(
            of: named, isTokenNamed: token != nil, options: options)
        guard !chosen.isEmpty else {
            throw Failure(
                .notFound, "no such approval of \(account.label) was found", next: "See `coldpair-watch approvals`")
        }
        try output.emit(
            ApprovalFinder(session).revoke(chosen, of: account, claims: invocation.claims, options: options),
            previewedIn: session)
    }
}

extension Invocation {
    fileprivate func firstBlock() throws -> UInt64? { try number(.searchFrom, in: 0...UInt64.largestCount) }
}

extension Approval {
    fileprivate var extent: String {
        guard let amount else {
            return item.map { "item \($0) of \(denomination.symbol)" } ?? "every item of \(denomination.symbol)"
        }
        let size: String = denomination.format(allowance: amount)
        return size
            + (expiry.map { ", through Permit2, " + (Timestamp.text($0).map { "until \($0)" } ?? "with no end") } ?? "")
    }
}
