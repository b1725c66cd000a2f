import Envelope
import Ethereum
import Failures
import Platform
import Review
import Screens
import Terminal
import Transport
import Vault

extension Command {
    static let review = Command(
        "review", ["[INPUT...]"], summary: "Show what a request does, without signing it",
        options: Inbox.options + [.from, .strict, .details], example: "request.json"
    ) { invocation in
        let envelopes: [Envelope] = try Inbox.read(.request, invocation, inputs: invocation.arguments)
        let snapshot: Snapshot? = try invocation.snapshotForReview()
        let requests: [Request] = try invocation.requests(in: envelopes, snapshot)
        let batch = try ReviewedBatch(requests, against: snapshot, strict: invocation.has(.strict))
        try invocation.console.result(batch.review.json, invocation.screen(of: batch.shown))
    }

    static let sign = Command(
        "sign", ["[INPUT...]"], summary: "Review a request, confirm it, unlock, and sign",
        options: Inbox.options + [.from, .strict, .details, .allow, .passphraseFile] + Outbox.options,
        example: "request.json --out response.json"
    ) { invocation in
        let outbox: Outbox = try Outbox(for: .response, invocation)
        // Pictures are decoded in a fork of this process, so the input is read before any secret is in memory.
        let envelopes: [Envelope] = try Inbox.read(.request, invocation, inputs: invocation.arguments)
        let snapshot: Snapshot = try invocation.signerHome().requiredSnapshot()
        let requests: [Request] = try invocation.requests(in: envelopes, snapshot)
        for request in requests { _ = try request.requiredSender() }

        // Only --yes confirms without a person, and a person's review is always strict.
        let isStrict: Bool = invocation.has(.strict) || !invocation.has(.yes)
        var approval = try invocation.approve(ReviewedBatch(requests, against: snapshot, strict: isStrict))
        let vault: Vault = try invocation.unlock(snapshot)
        while true {
            let result = try vault.sign(approval.batch, allowing: approval.codes, passphrase: invocation.passphrase)
            switch result {
            case .signed(let responses):
                invocation.console.note(
                    "Signed \(pluralized(responses.count, "request")). The counter is now \(vault.manifest.counter).")
                Heap.keepUntilExit((approval.batch, responses))
                return try outbox.deliver(.answering(envelopes, with: responses))
            case .reviewOutdated:
                invocation.console.note("Another command changed the vault after the review, so here it is afresh.")
                approval = try invocation.approve(ReviewedBatch(requests, against: vault.snapshot, strict: isStrict))
            }
        }
    }
}

extension Option {
    fileprivate static let from = Option("--from", "ADDRESS", help: "Who signs, where the input does not say")
}

extension Invocation {
    fileprivate func requests(in envelopes: [Envelope], _ snapshot: Snapshot?) throws -> [Request] {
        let chosen: Address? = try value(.from, Address.init(parsing:))
        let wallets: [Wallet] = snapshot?.manifest.wallets ?? []
        return try envelopes.flatMap(\.requests).map { try $0.naming(sender: chosen, among: wallets) }
    }

    fileprivate func approve(_ batch: ReviewedBatch) throws -> (batch: ReviewedBatch, codes: Set<Finding.Code>) {
        let review: BatchReview = batch.shown
        let question: String = review.reviews.count == 1 ? "Sign this?" : "Sign all of this?"
        let screen: [Line] =
            has(.yes)
            ? self.screen(of: review) : review.screenBeforeQuestion(in: console.layout, detailed: has(.details))
        return (batch, try accept(review.findings, shown: screen, question: question))
    }

    /// A request can be read even on a signer that needs repair.
    fileprivate func snapshotForReview() throws -> Snapshot? {
        do {
            return try signerHome().snapshot()
        } catch let failure as Failure where failure.code == .vaultDamaged {
            console.warn("this review knows no contacts, tokens, policy or past payments, because \(failure.message)")
            return nil
        }
    }
}
