import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Platform
import Reports
import Review
import Screens
import Terminal
import Transport
import Watcher

extension Option {
    fileprivate static let addOwner = Option("--add-owner", "WHO", repeats: true, help: "Make this an owner")
    fileprivate static let removeOwner = Option("--remove-owner", "WHO", repeats: true, help: "Take this owner away")
    fileprivate static let calldata = Option("--calldata", help: "Only print the call, for any other wallet to send")
    fileprivate static let sharedFile = Option("--out", "FILE", short: "-o", help: "Write the JSON to a file")
}

extension Command {
    static let safeChange = Command(
        "safe change", ["NAME"], summary: "Draft a change of a Safe's owners or threshold",
        options: [.addOwner, .removeOwner, .threshold, .owner, .nonce] + .signing,
        example: "treasury --remove-owner reserve --add-owner chair --out request.json"
    ) { invocation in
        let options: DraftOptions = try invocation.draftOptions()
        let output = try RequestOutput(invocation)
        let session: ChainSession = try invocation.session()
        let change = try OwnerChange(
            adding: invocation.addresses(.addOwner, in: session.store),
            removing: invocation.addresses(.removeOwner, in: session.store),
            threshold: invocation.number(.threshold, in: 0...UInt64.largestCount))
        let draft: Draft = try OwnerChangeDrafter(session).draft(
            change, of: invocation.namedSafe(on: session), claims: invocation.claims, options: options)
        try output.emit(draft, from: session.store)
    }

    static let safeExecute = Command(
        "safe execute", ["REF"],
        summary: "Draft the execution of a Safe transaction, which an owner's signature of it can complete",
        options: [.from, .calldata, .nonce] + .pricing + [
            .legacy, .ladder, .preview, .dryRun, .allow, .strict, .details,
        ]
            + .emitting,
        example: "2026-12 --from ceo --out request.json"
    ) { invocation in
        try invocation.refuse(.calldata, with: .from, .out)
        let options: DraftOptions = try invocation.draftOptions()
        let output = try RequestOutput(invocation)
        let store: Store = try invocation.store()
        let proposals: [SafeProposal] = try DraftFinder(store).safeTransactions(invocation.arguments[0])
        let executor = try SafeExecutor(invocation.sessions(store).forChain(proposals[0].chainID))
        guard invocation.has(.calldata) else {
            return try output.emit(
                executor.draft(executing: proposals, from: invocation.sender(in: store), options: options),
                previewedIn: executor.session)
        }
        let call: Call = try executor.call(executing: proposals)
        invocation.console.note("Send this data, with no value, to the Safe on the first line.")
        try invocation.console.result(
            ["to": call.to, "data": call.data.prefixedHex],
            [Line(call.to?.description ?? ""), Line(call.data.prefixedHex)])
    }

    static let safeShare = Command(
        "safe share", ["REF"], summary: "Write a Safe transaction with its signatures, for a co-owner's watcher",
        options: [.sharedFile, .force], example: "2026-12 --out payroll.safe.json"
    ) { invocation in
        let store: Store = try invocation.store()
        let file: JSON = try SharedSafeTransactions(DraftFinder(store).safeTransactions(invocation.arguments[0])).json
        guard let path = invocation.value(.sharedFile) else { return try Descriptor.standardOutput.write(file.pretty) }
        try invocation.checkOutput(path)
        try Files.write(file.pretty, to: path, access: .everyone, replacing: invocation.has(.force))
        try invocation.console.result(file, saying: "Wrote \(path). A co-owner takes it in with `safe import`.")
    }

    static let safeImport = Command(
        "safe import", ["FILE"], summary: "Take in a co-owner's Safe transaction, or draft a Transaction Builder file",
        options: [.from, .owner, .nonce, .details] + .signing, example: "payroll.safe.json"
    ) { invocation in
        let path: String = invocation.arguments[0]
        let json: JSON = try Files.readJSON(path)
        if json["format"] == .string(SharedSafeTransactions.format) {
            try invocation.take(withContext(path.escaped) { try SharedSafeTransactions(json: json) })
        } else {
            try invocation.draft(withContext(path.escaped) { try TransactionBuilderFile(json: json) })
        }
    }
}

extension Invocation {
    /// A request is emitted only where the person asks for one.
    fileprivate func take(_ file: SharedSafeTransactions) throws {
        guard !has(.nonce), !has(.memo) else {
            throw Failure(
                .usage, "a shared transaction cannot be changed",
                next: "Leave \(option: "nonce") and \(option: "memo") out")
        }
        let options: DraftOptions = try draftOptions()
        let output = try RequestOutput(self)
        let session: ChainSession = try session()
        let safe: Safe = try SafeImporter(session).safe(named: value(.from), madeFor: file.safe, on: file.chainID)
        let (proposals, review) = try SafeImporter(session).take(file, of: safe, options: options)
        if let review { console.note(screen(of: review)) }
        if options.isDryRun { console.note("This was a dry run: nothing was stored.") }
        guard options.isDryRun || !(has(.out) || has(.owner)) else {
            return try output.emit(
                again: SafeOwners(session.store).requests(of: proposals, for: options.owner), from: session.store)
        }
        var report = PaymentReport([], in: session.store)
        report.safeTransactions = proposals
        try report.print(on: console)
    }

    fileprivate func draft(_ file: TransactionBuilderFile) throws {
        let options: DraftOptions = try draftOptions()
        let output = try RequestOutput(self)
        let session: ChainSession = try session()
        let safe: Safe = try SafeImporter(session).safe(named: value(.from), madeFor: file.safe, on: file.chainID)
        try output.emit(
            SafeImporter(session).draft(file, from: safe, memo: value(.memo), options: options), previewedIn: session)
    }
}
