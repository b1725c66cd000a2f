import Database
import Failures
import Payments
import Reports
import Terminal

extension Command {
    static let speedup = Command(
        "speedup", ["REF"], summary: "Raise a payment's fee, with a rung signed in advance or else with a new request",
        options: .replacing, example: "5c1f0a52"
    ) { try $0.replace(cancelling: false) }

    static let cancel = Command(
        "cancel", ["REF"], summary: "Call a payment off, or by its hash a transaction that another wallet sent",
        options: .replacing, example: "5c1f0a52"
    ) { try $0.replace(cancelling: true) }
}

extension [Option] {
    fileprivate static let replacing: [Option] = pricing + [.dryRun, .allow] + emitting
}

extension Invocation {
    fileprivate func replace(cancelling: Bool) throws {
        let options: DraftOptions = try draftOptions()
        let output = try RequestOutput(self)
        let store: Store = try store()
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

    private func replacement(cancelling: Bool, options: DraftOptions, in store: Store) throws -> Replacement {
        if cancelling, let hash = try DraftFinder(store).foreignHash(in: arguments[0]) {
            return try Replacer(sessions(store).current()).cancelForeign(hash, options: options)
        }
        let payments: [Payment] = try DraftFinder(store).select(arguments[0]).payments
        guard let first = payments.first else {
            throw Failure(
                .usage, "a message has no fee or nonce, so it cannot be replaced", next: "Use `coldpair-watch discard`")
        }
        return try Replacer(sessions(store).forChain(first.chainID)).replace(
            payments, cancelling: cancelling, options: options)
    }
}
