import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Screens
import Terminal
import Transport

/// Shows a draft's review, and sends its requests across the gap.
struct RequestOutput {
    private let invocation: Invocation
    private let outbox: Outbox

    /// It is made before drafting, so that a destination that cannot be written reserves no nonce.
    init(_ invocation: Invocation) throws {
        self.invocation = invocation
        outbox = try Outbox(for: .request, invocation)
    }

    /// Emits a draft of transactions, with the node's preview of them.
    func emit(_ draft: Draft, previewedIn session: ChainSession) throws {
        let preview: Preview? = try Previewer(session).preview(of: draft, isDemanded: invocation.has(.preview))
        try emit(draft, from: session.store, preview: preview)
    }

    func emit(_ draft: Draft, from store: Store, preview: Preview? = nil) throws {
        let console: Console = invocation.console
        let outlook: String? =
            draft.hasUsedNonces
            ? "This is the earlier request. What was mined of it cannot be paid again, so it needs no second trip."
            : preview?.sentence
        let screen: [Line] = invocation.screen(of: draft.review) + (outlook.map { console.layout.paragraph($0) } ?? [])
        guard !invocation.has(.dryRun), !invocation.has(.preview) else {
            if console.isJSON { console.note(screen) }
            // A signer refuses a request with an unknown key, so the preview is added only when it is asked for.
            let added: JSON = invocation.has(.preview) ? ["preview": preview] : [:]
            try console.result(Envelope.requests(draft.requests).json().merging(added), screen)
            return console.note("This was a dry run: nothing was stored or written.")
        }
        console.note(screen)
        let answers: [Envelope]
        do {
            answers = try outbox.deliverAndCollect(envelope(of: draft.requests, in: store))
        } catch {
            // A request that may have reached a signer must keep its draft, or the answer would be refused.
            if outbox.hasSent {
                console.note("The draft is kept. `show --unsigned` emits it again, and `broadcast` takes its answer.")
            } else {
                try DraftDelivery(store).withdraw(draft)
            }
            throw error
        }
        try broadcast(answers, from: store)
    }

    /// Emits requests that were drafted earlier.
    func emit(again requests: [Request], from store: Store) throws {
        try broadcast(outbox.deliverAndCollect(envelope(of: requests, in: store)), from: store)
    }

    private func envelope(of requests: [Request], in store: Store) throws -> Envelope {
        try invocation.has(.erc4527) ? .erc4527(requests) : DraftDelivery(store).envelope(of: requests)
    }

    /// Broadcasts the responses that the camera has scanned, if any.
    private func broadcast(_ answers: [Envelope], from store: Store) throws {
        guard !answers.isEmpty else { return }
        let acceptance: Acceptance = try invocation.accept(answers.flatMap(\.responses), in: store)
        if !acceptance.payments.isEmpty { try invocation.confirm("The signature is stored. Broadcast it?") }
        try invocation.broadcast(acceptance, from: store)
    }
}

extension Invocation {
    /// Drafts and emits the one transaction whose order the command works out.
    func draftTransaction(_ order: (ChainSession, Account) throws -> Order) throws {
        let options: DraftOptions = try draftOptions()
        let output = try RequestOutput(self)
        let session: ChainSession = try session()
        let account: Account = try sender(in: session.store)
        let draft: Draft =
            if let safe = try sendingSafe(in: session.store) {
                try SafeDrafter(session, from: safe, options: options).draft([order(session, account)])
            } else {
                try PaymentDrafter(session).draft(order(session, account), from: account, options: options)
            }
        try output.emit(draft, previewedIn: session)
    }
}
