import Accounts
import Books
import Codecs
import Database
import Ethereum
import Failures
import Node
import Payments
import Platform
import Reports
import Terminal

extension Option {
    fileprivate static let text = Option("--text", "T", help: "The auditor's challenge, as one line")
    fileprivate static let block = Option(
        "--block", "N", help: "State the balances at this block (default: the latest)")
    fileprivate static let signer = Option(
        "--signer", "WHO", repeats: true, help: "Ask only this wallet, group, contact or address on this trip")
    fileprivate static let endOf = Option("--until", "D", help: "At the last block of this date in UTC, such as 2026")
    fileprivate static let proofOut = Option("--out", "FILE", short: "-o", help: "Write the proof to a file")
    fileprivate static let auditorsNode = Option(
        "--rpc", "URL", help: "Check the balances and the Safes with this node, or @FILE that holds its URL")
}

extension Command {
    static let proofRequest = Command(
        "proof request", ["[WALLET]"], summary: "Draft the messages that prove control of a wallet or group",
        options: [.text, .block, .endOf, .signer, .dryRun, .details] + .emitting,
        example: "savings --text 'Audit 2026, challenge 81f3c2' --out request.json"
    ) { invocation in
        let text: String = try invocation.required(.text).trimmed
        let options: DraftOptions = try invocation.draftOptions()
        let output = try RequestOutput(invocation)
        let session: ChainSession = try invocation.session()
        try invocation.refuse(.block, with: .endOf)
        let dated: UInt64? = try invocation.value(.endOf, Period.init(parsing:)).map {
            try BlockSearch(session).firstBlock(since: $0.end) - 1
        }
        let proof: Proof = try ProofDrafter(session).proof(
            of: AccountTable(session.store).accounts(invocation.arguments.first), text: text,
            at: dated ?? invocation.number(.block, in: 0...UInt64.largestCount))
        let draft: Draft = try ProofDrafter(session).draft(proof, for: invocation.values(.signer), options: options)
        invocation.console.note(
            "Proof \(proof.id), at block \(proof.holdings.block.number): \(ProofReport(proof).progress) so far.")
        let watchOnly: Int = proof.holdings.holders.count { proof.status(of: $0) == .watchOnly }
        if watchOnly > 0, !invocation.has(.signer) {
            invocation.console.warn(
                "\(pluralized(watchOnly, "address is", "addresses are")) watch-only, and not asked. --signer asks one.")
        }
        try output.emit(draft, from: session.store)
    }

    static let proofExport = Command(
        "proof export", ["[ID]"], summary: "Write the latest proof, or this one, as a file for the auditor",
        options: [.proofOut, .force], example: "--out proof.json"
    ) { invocation in
        let store: Store = try invocation.store()
        let proof: Proof = try ProofTable(store).proof(invocation.arguments.first)
        guard proof.hasSignatures else {
            throw Failure(
                .incomplete, "the proof \(proof.id) has no signature yet",
                next: "Give the signer's response to \(watcher: "broadcast")")
        }
        let answer: Void? = try unlessServerFails {
            try ProofDrafter(invocation.sessions(store).forChain(proof.holdings.chainID)).requireBlockStands(of: proof)
        }
        if answer == nil {
            invocation.console.warn("No node answered, so it is not known whether the proof's block still stands.")
        }
        invocation.console.note(try ProofReport(proof).lines(in: invocation.console.layout))
        invocation.warnIfIncomplete(proof)
        let content: Bytes = proof.json.pretty
        guard let path = invocation.value(.proofOut) else {
            return try BufferedWriter.toStandardOutput { try $0.write(content) }
        }
        try invocation.write(path) { try $0.write(content) }
    }

    static let proofVerify = Command(
        "proof verify", ["FILE"], summary: "Check a proof's signatures, and with a node its balances and Safes",
        options: [.auditorsNode], example: "proof.json --rpc http://127.0.0.1:8545"
    ) { invocation in
        try invocation.refuse(.auditorsNode, with: .network)
        let proof: Proof = try Files.readJSON(invocation.arguments[0], Proof.init(json:))
        guard proof.hasSignatures else {
            throw Failure(
                .wrongSignature, "the proof has no signature, so it shows nothing", next: "Ask for a signed one")
        }
        let node: Node? = try invocation.auditorsNode(on: proof.holdings.chainID)
        let notes: [String] =
            try proof.holdings.notes + (node.map { try ProofCheck(proof.holdings, asking: $0).run() } ?? [])
        let (report, layout) = (ProofReport(proof), invocation.console.layout)
        try invocation.console.result(
            report.json().merging(["checkedByNode": node != nil, "notes": notes]),
            report.lines(in: layout) + [""] + notes.flatMap { layout.paragraph($0, style: .warning) }
                + report.scope(checkedByNode: node != nil, in: layout))
        invocation.warnIfIncomplete(proof)
    }

    static let proofList = Command("proof list", summary: "List the proofs, and how far each is signed") { invocation in
        let proofs: [Proof] = try ProofTable(invocation.store()).proofs()
        let rows: [[String]] = proofs.map {
            [$0.id, "\($0.holdings.block.number)", ProofReport($0).progress, $0.challenge.text]
        }
        try invocation.console.result(
            ["proofs": proofs.map { try ProofReport($0).json() }],
            rows.isEmpty
                ? ["There is no proof. `proof request` starts one."]
                : invocation.console.layout.table(["Proof", "Block", "Progress", "Text"], rows))
    }

    static let proofDiscard = Command(
        "proof discard", ["ID"], summary: "Give up a proof and its unsigned messages", example: "5c1f0a52"
    ) { invocation in
        let table = ProofTable(try invocation.store())
        let proof: Proof = try table.proof(invocation.arguments[0])
        try table.discard(proof)
        try invocation.console.result(["discarded": proof.id], saying: "Discarded the proof \(proof.id).")
    }
}

extension Invocation {
    /// A node is asked only if it is named, since it learns the proof's addresses. Only `--network` needs a home.
    fileprivate func auditorsNode(on chainID: ChainID) throws -> Node? {
        if has(.network) { return try sessions(store()).forChain(chainID).node }
        guard let url = try value(.auditorsNode, { try ServerURL(Files.textOrFile($0)) }) else { return nil }
        let route = Route(proxy: nil, timeoutSeconds: try timeoutSeconds())
        let served: ChainID = try Node.chainID(at: url, by: route)
        guard served == chainID else {
            throw Failure(
                .wrongChain, "the proof is of chain id \(chainID), and \(url) serves chain id \(served)",
                next: "Give \(option: "rpc") a node of the proof's chain")
        }
        return try Node(chainID: chainID, urls: [url], by: route, warn: console.warn)
    }

    fileprivate func warnIfIncomplete(_ proof: Proof) {
        guard !proof.isComplete else { return }
        console.warn("The proof is incomplete, with \(ProofReport(proof).progress). It shows no control of the others.")
    }
}
