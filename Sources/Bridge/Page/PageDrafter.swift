import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Review
import Watcher

/// Drafts what the page asks for. Each reply is the draft's id, or a review whose dangers need consent.
struct PageDrafter {
    let sessions: Sessions
    let fields: JSON

    private var store: Store { sessions.store }

    func payment() throws -> JSON {
        let session: ChainSession = try sessions.forChain(fields.required("chainId"))
        let account: Account = try AccountTable(store).account(fields.required("from"))
        let order: Order = try OrderBuilder(session).payment(
            to: fields.required("to"), amount: fields.optional("amount"), token: fields.optional("token"),
            claims: Claims(memo: fields.optional("memo")))
        guard let safe = try SafeTable(store).safe(at: account.address, on: session.network) else {
            return try reply { try PaymentDrafter(session).draft(order, from: account, options: $0) }
        }
        return try reply { try SafeDrafter(session, from: safe, options: $0).draft([order]) }
    }

    func payrollPreview() throws -> JSON {
        try PayrollUpload(fields, in: sessions.forChain(fields.required("chainId"))).preview
    }

    func payroll() throws -> JSON {
        let session: ChainSession = try sessions.forChain(fields.required("chainId"))
        let account: Account = try AccountTable(store).account(fields.required("from"))
        let upload = try PayrollUpload(fields, in: session)
        let rows: [Payout] = try upload.payroll.payouts()
        guard let safe = try SafeTable(store).safe(at: account.address, on: session.network) else {
            return try reply(feeBumps: feeBumps()) {
                try BatchDrafter(session).pay(rows, batch: upload.batch, from: account, options: $0)
            }
        }
        return try reply { try SafeDrafter(session, from: safe, options: $0).pay(rows, batch: upload.batch) }
    }

    func safeExecution() throws -> JSON {
        let (proposals, session) = try safeTransactions()
        let account: Account = try AccountTable(store).account(fields.required("from"))
        return try reply { try SafeExecutor(session).draft(executing: proposals, from: account, options: $0) }
    }

    func safeRejection() throws -> JSON {
        let (proposals, session) = try safeTransactions()
        let safe: Safe = try SafeTable(store).safe(named: proposals[0].safe.description, on: session.network)
        return try reply { try SafeDrafter(session, from: safe, options: $0).reject(proposals) }
    }

    /// There is at least one.
    private func safeTransactions() throws -> ([SafeProposal], ChainSession) {
        let proposals: [SafeProposal] = try DraftFinder(store).safeTransactions(fields.required("id"))
        return (proposals, try sessions.forChain(proposals[0].chainID))
    }

    private func feeBumps() throws -> Int {
        let count: UInt64 = try fields.optional("ladder") ?? 0
        guard count <= DraftOptions.maxFeeBumps else {
            throw Failure(.usage, "a ladder has at most \(DraftOptions.maxFeeBumps) fee bumps", next: "Ask for fewer")
        }
        return Int(count)
    }

    private func reply(feeBumps: Int = 0, to draft: (DraftOptions) throws -> Draft) throws -> JSON {
        var options = DraftOptions()
        options.feeBumps = feeBumps
        options.allowed = try fields.allowedFindings()
        switch try DraftOutcome(options: options, draft: draft) {
        case .drafted(let draft): return ["id": draft.requests.first?.id, "isNew": draft.stored.count > 0]
        case .awaitingConsent(let review): return ["review": review]
        }
    }
}

extension JSON {
    /// The dangers that the person has ticked on the page.
    func allowedFindings() throws -> Set<Finding.Code> { Set(try optional("allow") as [Finding.Code]? ?? []) }
}
