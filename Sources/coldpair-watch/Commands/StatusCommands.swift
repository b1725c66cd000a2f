import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Reports
import Terminal

extension Option {
    fileprivate static let offline = Option("--offline", help: "Show what is stored, and ask no node")
    fileprivate static let ofWallet = Option("--wallet", "NAME", help: "List only what is from this wallet or group")
    fileprivate static let usedBy = Option(
        "--used-by", "HASH", help: "The transaction that used the nonce, where the node cannot find it")
    fileprivate static let unsigned = Option(
        "--unsigned", help: "Everything that waits for a signature, as one request")
}

extension Command {
    static let status = Command(
        "status", ["[REF]"], summary: "Ask how a payment or batch stands, or all that are not final",
        options: [.offline, .ofWallet, .usedBy, .csv, .csvOut, .bom, .force], example: "5c1f0a52"
    ) { invocation in
        guard invocation.arguments.isEmpty || invocation.value(.ofWallet) == nil else {
            throw Failure(.usage, "`status` takes either REF or --wallet", next: "Give one of them")
        }
        let store: Store = try invocation.store()
        try invocation.showAlarmBanner(from: store)
        let report: PaymentReport =
            try invocation.arguments.first.map { try invocation.status(of: DraftFinder(store).select($0), in: store) }
            ?? invocation.statusOfAll(in: store)
        if try invocation.writeCSV({ try invocation.rows(of: report, in: store).writeCSV(to: $0) }) { return }
        let layout: Layout = invocation.console.layout
        let checks = try AlarmCheckReport(of: invocation.networkIfAny(in: store).map { [$0] } ?? [], in: store)
        let lines: [Line] = report.isEmpty ? ["Nothing is open."] : try report.lines(in: layout) + [""]
        try invocation.console.result(report.json().merging(checks.json), lines + checks.lines(layout))
    }

    static let receipt = Command(
        "receipt", ["REF"], summary: "Show the receipt for one payment, with nothing of the others",
        options: [.currency, .html, .force], example: "2026-12-001 --html receipt.html"
    ) { invocation in
        let receipt = try PaymentReceipt(
            for: invocation.arguments[0], currency: invocation.currency(), in: invocation.sessions(invocation.store()))
        receipt.warnings.forEach(invocation.console.warn)
        if receipt.sharesTransaction {
            invocation.console.warn("Its transaction paid other rows too, which anyone can look up by the hash.")
        }
        if let path = invocation.value(.html) { return try invocation.write(path) { try $0.write(receipt.html) } }
        try invocation.console.result(["receipt": receipt], receipt.lines(in: invocation.console.layout))
    }

    static let show = Command(
        "show", ["[REF]"], summary: "Emit a request again", options: [.unsigned, .owner] + .emitting,
        example: "5c1f0a52 --out request.gif"
    ) { invocation in
        guard invocation.has(.unsigned) == invocation.arguments.isEmpty else {
            throw Failure(.usage, "`show` takes either REF or --unsigned", next: "Give one of them")
        }
        let output = try RequestOutput(invocation)
        let store: Store = try invocation.store()
        let requests: [Request] = try invocation.sessions(store).requestsToShow(
            invocation.arguments.first, for: invocation.value(.owner, NameResolver(store).address(of:)))
        try output.emit(again: requests, from: store)
    }

    static let discard = Command(
        "discard", ["REF"], summary: "Give up a draft, or the unsent rest of a batch, and free the nonces",
        example: "5c1f0a52"
    ) { invocation in
        let store: Store = try invocation.store()
        let discarded: Selection = try invocation.sessions(store).discard(invocation.arguments[0])
        var report = PaymentReport(
            [PaymentStatuses(stored: discarded.payments)], messages: discarded.messages, in: store)
        report.safeTransactions = discarded.safeTransactions
        try invocation.console.result(report.json(), saying: "Discarded \(pluralized(discarded.count, "draft")).")
        if discarded.payments.contains(where: \.isOpen) {
            invocation.console.note(
                "A draft that was signed can be mined until its nonce is used. The next draft takes that nonce.")
        }
        if let open = discarded.safeTransactions.first(where: \.isOpen) {
            invocation.console.note(
                "Owners' signatures stay valid, and anyone can execute them until the Safe has used that nonce. The "
                    + "next draft takes it, and `cancel \(open.shortID)` drafts a rejection.")
        }
    }
}

extension Invocation {
    fileprivate func status(of selection: Selection, in store: Store) throws -> PaymentReport {
        let hints: [Hash] = try value(.usedBy) { [try Hash(parsing: $0)] } ?? []
        let stored: [SafeProposal] =
            try selection.safeTransactions + SafeProposalTable(store).proposals(executedBy: selection.payments)
        let proposals: [SafeProposal] = has(.offline) ? stored : try sessions(store).refresh(stored, hints: hints)
        let payments: [Payment] =
            selection.payments.isEmpty
            ? proposals.flatMap(\.executions).filter { $0.state != .discarded } : selection.payments
        let statuses: [PaymentStatuses] =
            has(.offline) ? [PaymentStatuses(stored: payments)] : try sessions(store).refresh(payments, hints: hints)
        var report = PaymentReport(statuses, messages: selection.messages, in: store)
        report.safeTransactions = proposals
        report.reference = selection.reference
        return report
    }

    /// The rows behind a report. For a batch they are those of its file, each once.
    fileprivate func rows(of report: PaymentReport, in store: Store) throws -> PayoutRows {
        guard let selection = try arguments.first.map(DraftFinder(store).select) else {
            let listed = Selection(payments: report.entries.map(\.payment), safeTransactions: report.safeTransactions)
            return try PayoutRows(listed.rows, in: store)
        }
        return try PayoutRows(
            selection.batch.map { try BatchStanding(of: $0, in: store).rows } ?? selection.rows, in: store)
    }

    /// Only the network in use is dialled.
    fileprivate func statusOfAll(in store: Store) throws -> PaymentReport {
        let asked: Network? = has(.offline) ? nil : try networkIfAny(in: store)
        let senders: Set<Address>? = try value(.ofWallet).map {
            Set(try AccountTable(store).accounts($0).map(\.address))
        }
        var overview: Overview =
            try asked.map { try StatusUpdater(sessions(store).on($0)).overview() } ?? Overview(in: store)
        if let senders { overview.keep(from: senders) }
        if !has(.offline), overview.stored.payments.contains(where: { !$0.isFinal }) {
            console.note("Payments on other networks are shown as last seen. --network NAME asks about them.")
        }
        var report = PaymentReport([overview.fresh, overview.stored], messages: overview.messages, in: store)
        report.foreign = overview.foreign
        report.safeTransactions = overview.safeTransactions
        return report
    }
}
