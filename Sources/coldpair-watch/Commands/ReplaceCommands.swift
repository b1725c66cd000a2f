import Accounts
import Database
import Failures
import Payments
import Reports
import Terminal

extension Command {
    static let speedup = Command(
        "speedup", ["REF"],
        summary: "Raise a payment's fee, with a fee bump signed in advance or else with a new request",
        options: .replacing, example: "5c1f0a52"
    ) { try $0.replace(cancelling: false) }

    static let cancel = Command(
        "cancel", ["REF"], summary: "Call off a payment or a Safe transaction, or by its hash what another wallet sent",
        options: [.owner] + .replacing, example: "5c1f0a52"
    ) { try $0.replace(cancelling: true) }
}

extension [Option] {
    fileprivate static let replacing: [Option] = pricing + [.dryRun, .allow, .details] + emitting
}

extension Invocation {
    fileprivate func replace(cancelling: Bool) throws {
        let options: DraftOptions = try draftOptions()
        let output = try RequestOutput(self)
        let store: Store = try store()
        if cancelling, let rejection = try rejection(options: options, in: store) {
            console.note(
                "A rejection needs as many signatures as any transaction, and counts only once it is executed.")
            return try output.emit(rejection, from: store)
        }
        guard !has(.owner) else {
            throw Failure(.usage, "only a Safe's transaction has owners", next: "Leave \(option: "owner") out")
        }
        let replacement: Replacement = try replacement(cancelling: cancelling, options: options, in: store)
        let report = PaymentReport([replacement.sent], in: store)
        if options.isDryRun, !replacement.sent.payments.isEmpty {
            console.note("This was a dry run. A replacement is signed already, and would be sent for:")
        }
        guard let draft = replacement.draft else { return try report.print(on: console) }
        console.note(try report.lines(in: console.layout))
        console.note("Nothing signed in advance will do, so this request must go to the signer.")
        try output.emit(draft, from: store)
    }

    /// Gives nil unless the argument names a Safe's transactions.
    private func rejection(options: DraftOptions, in store: Store) throws -> Draft? {
        guard try DraftFinder(store).foreignHash(in: arguments[0]) == nil else { return nil }
        let selection: Selection = try DraftFinder(store).select(arguments[0])
        try selection.requireWholeTransactions()
        let proposals: [SafeProposal] = selection.safeTransactions
        guard let first = proposals.first else { return nil }
        let session: ChainSession = try sessions(store).forChain(first.chainID)
        let safe: Safe = try SafeTable(store).safe(named: first.safe.description, on: session.network)
        return try SafeDrafter(session, from: safe, options: options).reject(proposals)
    }

    private func replacement(cancelling: Bool, options: DraftOptions, in store: Store) throws -> Replacement {
        if cancelling, let hash = try DraftFinder(store).foreignHash(in: arguments[0]) {
            return try Replacer(sessions(store).current()).cancelForeign(hash, options: options)
        }
        let selection: Selection = try DraftFinder(store).select(arguments[0])
        let payments: [Payment] = selection.payments + selection.safeTransactions.flatMap(\.liveExecutions)
        if let proposal = selection.safeTransactions.first, payments.isEmpty {
            throw Failure(
                .notFound, "only its execution has a fee, and none is drafted",
                next: "See \(watcher: "status \(proposal.shortID)")")
        }
        guard let first = payments.first else {
            throw Failure(
                .usage, "a message has no fee or nonce, so it cannot be replaced", next: "Use `coldpair-watch discard`")
        }
        return try Replacer(sessions(store).forChain(first.chainID)).replace(
            payments, cancelling: cancelling, options: options)
    }
}
