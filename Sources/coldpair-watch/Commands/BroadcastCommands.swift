import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Reports
import Screens
import Terminal
import Transport

extension Option {
    fileprivate static let wait = Option(
        "--wait", help: "Return once each payment is in a block, sending its signed fee bumps if need be")
    fileprivate static let waitSeconds = Option(
        "--wait-seconds", "N", help: "As --wait, but give up waiting after this long")
}

extension Command {
    static let broadcast = Command(
        "broadcast", ["[INPUT...]"], summary: "Check the signer's response against its drafts, and send it",
        options: [.wait, .waitSeconds, .allow] + Inbox.options, example: "response.json --wait"
    ) { invocation in
        let responses: [Response] = try Inbox.read(.response, invocation, inputs: invocation.arguments).flatMap(
            \.responses)
        let store: Store = try invocation.store()
        try invocation.broadcast(invocation.accept(responses, in: store), from: store)
    }

    static let resend = Command(
        "resend", ["REF"], summary: "Send a stored, signed payment or batch again, as the same bytes",
        options: [.wait, .waitSeconds],
        example: "5c1f0a52 --wait"
    ) { invocation in
        let store: Store = try invocation.store()
        let selection: Selection = try DraftFinder(store).select(invocation.arguments[0])
        let payments: [Payment] =
            try selection.payments
            + invocation.sessions(store).refresh(selection.safeTransactions).flatMap(\.liveExecutions)
        try payments.requireSignatureToResend()
        guard payments.contains(where: { $0.state != .unsigned && $0.state != .discarded }) else {
            throw Failure(
                .notFound, "nothing signed is waiting under that name",
                next: "Give its response to `coldpair-watch broadcast`")
        }
        try invocation.printOutcome(of: invocation.deliver(payments, from: store), in: store)
    }
}

extension Invocation {
    /// Checks and stores the responses. A transaction that no draft asked for needs the person's consent.
    func accept(_ responses: [Response], in store: Store) throws -> Acceptance {
        try sessions(store).accept(responses, allowing: allowedCodes()) { unsolicited in
            let network: Network = try ResponseIntake(store).network(
                forUnsolicited: unsolicited, named: value(.network))
            try confirm(sending: unsolicited, in: store)
            return network
        }
    }

    func broadcast(_ acceptance: Acceptance, from store: Store) throws {
        try printOutcome(of: deliver(acceptance.payments, from: store), answering: acceptance, in: store)
    }

    private func confirm(sending unsolicited: [VerifiedTransaction], in store: Store) throws {
        let requests: [Request] = unsolicited.map { Request(from: $0.sender, payload: .transaction($0.transaction)) }
        guard has(.yes) || TTY() != nil else {
            throw Failure(
                .noDraft, "this answers no draft of this watcher",
                next: "Give the response to the request that you drafted here. To send it all the same, add --yes")
        }
        try confirm(
            "No draft of this watcher asked for this. Send it?",
            after: DraftReviewer(store).review(requests).screen(in: console.layout, detailed: true))
    }

    private var waits: Bool { has(.wait) || has(.waitSeconds) }

    fileprivate func deliver(_ payments: [Payment], from store: Store) throws -> [Delivery] {
        let waitSeconds: Int? = try number(.waitSeconds, in: UInt(1)...UInt(UInt32.max)).map { Int($0) }
        return try sessions(store).onEachChain(of: payments) { session, payments in
            waits
                ? try Broadcaster(session).deliverAndWait(payments, forSeconds: waitSeconds)
                : try Broadcaster(session).deliver(payments)
        }
    }

    fileprivate func printOutcome(of deliveries: [Delivery], answering acceptance: Acceptance? = nil, in store: Store)
        throws
    {
        var report = PaymentReport(deliveries.map(\.statuses), messages: acceptance?.messages ?? [], in: store)
        report.stillWaiting = acceptance?.stillWaiting ?? []
        let executed: [SafeProposal] = try sessions(store).refresh(
            SafeProposalTable(store).proposals(executedBy: deliveries.flatMap(\.statuses.payments)))
        report.safeTransactions = (acceptance?.safeTransactions ?? []) + executed
        guard let failure = deliveries.failure(afterWaiting: waits) ?? (waits ? executed.unpaidFailure : nil) else {
            return try report.print(on: console)
        }
        try report.print(on: console, failingWith: failure)
    }
}
