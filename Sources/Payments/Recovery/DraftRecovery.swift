import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Exports
import Node

extension SigningHistory {
    /// Stores the messages, and notes who has signed what. It needs no node.
    package func saveMessages(in store: Store) throws {
        for request in requests {
            try RecoveredSignatureTable(store).add(request)
            guard request.safeTransaction == nil, let payload = payload(ofMessage: request) else { continue }
            try MessageTable(store).add(request, signing: payload)
        }
    }
}

extension MessageTable {
    fileprivate func add(_ signed: SignedRequest, signing payload: Payload) throws {
        guard try message(withID: signed.id) == nil else { return }
        let keyHint: KeyHint = try SafeOwners(store).keyHint(of: signed.from)
        try save(
            Message(request: Request(from: signed.from, keyHint: keyHint, payload: payload, claims: signed.claims)))
    }
}

/// Stores one chain's payments and Safe transactions as the signers remember them, and asks the node what became of
/// each. What the store has already is kept, so running it again changes nothing.
package struct DraftRecovery: SessionClient {
    package let session: ChainSession
    private let history: SigningHistory
    private let firstPlace: UInt64

    package init(_ session: ChainSession, from history: SigningHistory) throws {
        self.session = session
        self.history = history
        firstPlace = try PaymentTable(session.store).nextPlaceInDraftOrder()
    }

    /// Returns the payments as they stand now.
    package func recoverPayments() throws -> [Payment] {
        let rebuilt: [Payment] = history.payments(on: network.chainID, from: firstPlace)
        let ids: [UUID] = try store.exclusively { try store.database.transaction { try rebuilt.map(merge) } }
        try takeSignaturesFromNode(for: ids)
        return try StatusUpdater(session).refresh(PaymentTable(store).payments(withIDs: ids)).payments
    }

    /// Returns the Safe's transactions as they stand now. Their executions are looked for from `block` on.
    package func recoverTransactions(of safe: Address, in state: SafeState, since block: UInt64) throws
        -> [SafeProposal]
    {
        let table = SafeProposalTable(store)
        let rebuilt: [SafeProposal] =
            try history.proposals(of: safe, on: network.chainID, in: state, since: block, from: firstPlace)
            + executedUnderKnownHashes(by: safe, in: state)
        try store.exclusively {
            try store.database.transaction {
                for proposal in rebuilt { try merge(proposal) }
                try linkExecutions(of: rebuilt)
            }
        }
        return try SafeStatusUpdater(session).refresh(table.proposals(withHashes: rebuilt.map(\.hash)))
    }

    /// Stores the payment, or adds its attempts to the draft that the store has of it. Returns the stored id.
    private func merge(_ rebuilt: Payment) throws -> UUID {
        let stored: [Payment] = try PaymentTable(store).payments(at: rebuilt.nonceKey, on: network.chainID)
        var merged: Payment = rebuilt.merged(withOneOf: stored)
        if merged.keyHint == KeyHint() { merged.keyHint = try SafeOwners(store).keyHint(of: merged.sender) }
        if !stored.contains(merged) { try PaymentTable(store).save([merged]) }
        if rebuilt.wasDrafted(after: stored) {
            // It took this nonce, so a draft that waited there had been discarded.
            let superseded: [Payment] = stored.filter { $0.state == .unsigned && $0.id != merged.id }
            try Discarder(store).markDiscarded(Selection(payments: superseded))
        }
        return merged.id
    }

    private func merge(_ rebuilt: SafeProposal) throws {
        let table = SafeProposalTable(store)
        guard var stored = try table.proposal(withHash: rebuilt.hash) else { return try table.save([rebuilt]) }
        stored.rows = zip(stored.rows, rebuilt.rows).map { $0.enrolled(like: $1) }
        try table.save([stored])
    }

    /// An export holds no signature, but a node has that of whatever was sent. Each is checked against its attempt.
    private func takeSignaturesFromNode(for ids: [UUID]) throws {
        let unsigned = Set(
            try PaymentTable(store).payments(withIDs: ids).filter { !$0.isFinal }.flatMap(\.attempts)
                .filter { $0.signature == nil }.map(\.id))
        let hashes: [Hash] = history.requests.filter { unsigned.contains($0.id) }.compactMap(\.hash)
        let found = try session.ask(each: hashes.map { Query.transaction($0) }, doing: "Reading transactions")
        let sent = Dictionary(
            keepingFirst: found.compactMap { $0.value?.verified() }.map {
                (Request.derivedID(from: $0.sender, signingHash: $0.transaction.signingHash), $0.signed)
            })
        try store.exclusively {
            let payments: [Payment] = try PaymentTable(store).payments(withIDs: ids)
            try PaymentTable(store).save(payments.compactMap { $0.taking(sent) })
        }
    }

    private func linkExecutions(of proposals: [SafeProposal]) throws {
        let byHash = Dictionary(keepingFirst: proposals.map { ($0.hash, $0) })
        for (request, transaction) in history.safeTransactions(on: network.chainID) where request.isExecution {
            guard let proposal = byHash[transaction.hash] else { continue }
            for payment in try PaymentTable(store).payments(withAttemptStarting: request.id.description) {
                try SafeProposalTable(store).link(execution: payment, to: proposal)
            }
        }
    }

    /// Release 0.1.0 kept only the safeTxHash of what an owner signed. The chain has the rest, once it is executed.
    private func executedUnderKnownHashes(by safe: Address, in state: SafeState) throws -> [SafeProposal] {
        let summarised: [SignedRequest] = history.requests.filter {
            $0.summary?.kind == .typedData && $0.chainID == network.chainID
        }
        guard !summarised.isEmpty, state.nonce > 0 else { return [] }
        let ids = Dictionary(keepingFirst: summarised.map { ($0.signingHash, $0.id) })
        let search = SafeExecutionSearch(node: node, safe: safe, head: try node.ask(.head).number)
        return try search.transactions(withHashes: Set(ids.keys), on: network.chainID, below: state.nonce).compactMap {
            transaction, block in
            ids[transaction.hash].map {
                SafeProposal(
                    transaction, id: $0, claims: [], owners: state.owners, threshold: state.threshold, firstBlock: block
                )
            }
        }
    }
}

extension Payment {
    /// This rebuilt payment, joined with its draft if that is among the `stored` ones at its nonce.
    func merged(withOneOf stored: [Payment]) -> Payment {
        let ids = Set(attempts.filter { !$0.isCancel }.map(\.id))
        let alike: [Payment] = stored.filter { $0.transaction.intent == transaction.intent }
        let holders: [Payment] = stored.filter { $0.attempts.contains { ids.contains($0.id) } }
        guard var draft = holders.first ?? alike.first(where: { !$0.isDiscarded }) ?? alike.first else {
            return takingOver(from: stored.filter(\.isDiscarded)).remembering(formerBatches)
        }
        for attempt in attempts where !attempt.isStandIn { draft.learn(attempt.transaction) }
        let known = Set(stored.flatMap(\.attempts).map(\.id))
        draft.attempts += attempts.filter { !known.contains($0.id) }
        if draft.isDiscarded, wasDrafted(after: stored) { draft.reinstate() }
        return draft.enrolled(like: self)
    }

    /// Whether this rebuilt payment stands, with a transaction that is newer than all `stored` drafts at its nonce.
    fileprivate func wasDrafted(after stored: [Payment]) -> Bool {
        let known = Set(stored.flatMap(\.attempts).map(\.id))
        return !isDiscarded && attempts.contains { !$0.isCancel && !known.contains($0.id) }
    }

    /// The payment with those of its transactions that a node has. It is nil if there are none.
    fileprivate func taking(_ sent: [UUID: SignedTransaction]) -> Payment? {
        var payment: Payment = self
        for attempt in attempts {
            guard let signed = sent[attempt.id] else { continue }
            payment.learn(signed.transaction)
            payment.choose(attempt)
            payment.record(signed.signature, for: attempt.id)
        }
        return payment == self ? nil : payment
    }
}
