import Codecs
import Envelope
import Ethereum
import Failures
import Screens
import Terminal
import Transport
import Watcher

extension Option {
    fileprivate static let wait = Option(
        "--wait", help: "Return once each payment is in a block, climbing its ladder if need be")
    fileprivate static let patience = Option(
        "--wait-seconds", "N", help: "As --wait, but give up waiting after this long")
}

extension Command {
    static let broadcast = Command(
        "broadcast", ["[INPUT...]"], summary: "Check the signer's response against its drafts, store it, and send it",
        options: [.wait, .patience, .allow] + Inbox.options, example: "response.json --wait"
    ) { invocation in
        let responses: [Response] = try Inbox.read(.response, invocation, inputs: invocation.arguments).flatMap(
            \.responses)
        let store: Store = try invocation.store()
        try invocation.broadcast(Answers(responses, in: store), from: store)
    }

    static let resend = Command(
        "resend", ["REF"], summary: "Send a stored, signed payment or batch again, as the same bytes",
        options: [.wait, .patience],
        example: "5c1f0a52 --wait"
    ) { invocation in
        let store: Store = try invocation.store()
        let payments: [Payment] = try store.select(invocation.arguments[0]).payments
        guard payments.contains(where: { $0.state != .unsigned && $0.state != .discarded }) else {
            throw Failure(
                .notFound, "nothing signed is waiting under that name",
                next: "Give its response to `coldpair-watch broadcast`")
        }
        try invocation.send(payments, from: store)
    }
}

extension Invocation {
    func broadcast(_ answers: Answers, from store: Store) throws {
        if try !allowedCodes().contains(.discarded) { try answers.refuseDiscarded() }
        var strangersChain: UInt64?
        if !answers.strangers.isEmpty {
            strangersChain = try store.network(forStrangers: answers.strangers, named: value(.network)).chainID
            try confirm(sending: answers.strangers, in: store)
        }
        try send(store.record(answers, on: strangersChain), beside: answers.messages, from: store)
    }

    private func confirm(sending strangers: [VerifiedTransaction], in store: Store) throws {
        let requests: [Request] = strangers.map { Request(from: $0.sender, payload: .transaction($0.transaction)) }
        guard has(.yes) || Teletype() != nil else {
            throw Failure(
                .noDraft, "this answers no draft of this watcher",
                next: "Give the response to the request that you drafted here. To send it all the same, add --yes")
        }
        try confirm(
            "No draft of this watcher asked for this. Send it?",
            after: store.review(requests).screen(in: console.layout))
    }

    fileprivate func send(_ payments: [Payment], beside messages: [Message] = [], from store: Store) throws {
        let patience: Int? = try number(.patience, in: UInt(1)...UInt(UInt32.max)).map { Int($0) }
        let waits: Bool = has(.wait) || patience != nil
        let standings: [Standing] = try onEachChain(of: payments, in: store) { watcher, payments in
            waits ? try watcher.sendAndWait(payments, forSeconds: patience) : try watcher.send(payments)
        }
        let report = PaymentReport(standings, messages: messages, in: store)
        let unpaid: [Payment] = report.entries.map(\.payment).filter { payment in
            payment.state == .replaced
                || (waits && (payment.isOnItsWay || [.unsigned, .failed, .unknown].contains(payment.state)))
        }
        guard let first = unpaid.first else { return try report.print(on: console) }
        let cause: String =
            payments.count == 1
            ? "the payment is \(first.state.rawValue)" : "\(unpaid.count) of \(payments.count) payments are not made"
        try report.print(
            on: console, failingWith: Failure(.notPaid, cause, next: "`coldpair-watch status` says what to do"))
    }
}
