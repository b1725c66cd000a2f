import Accounts
import AddressBook
import Codecs
import Envelope
import Ethereum
import Exports

/// What one or several signers have signed, in order. It rebuilds the drafts, and asks neither the node nor the store.
package struct SigningHistory {
    /// A request that was signed twice is here once, with its first time and its last claims.
    package let requests: [SignedRequest]
    /// Each time at which something was signed, numbered from 0.
    private let places: [UInt64: UInt64]
    /// Every signing of each request, with its index among all signings.
    private let signings: [UUID: [(index: Int, request: SignedRequest)]]

    package init(_ signed: [SignedRequest]) {
        var indices: [UUID: Int] = [:]
        var requests: [SignedRequest] = []
        let inOrder: [SignedRequest] = signed.sorted { $0.time < $1.time }
        for request in inOrder {
            guard let index = indices[request.id] else {
                indices[request.id] = requests.count
                requests.append(request)
                continue
            }
            let first: SignedRequest = requests[index]
            requests[index] = SignedRequest(
                time: first.time, from: first.from, content: request.payload == nil ? first.content : request.content,
                claims: request.claims == Claims() ? first.claims : request.claims, hash: first.hash)
        }
        self.requests = requests
        places = Dictionary(keepingFirst: zip(requests.map(\.time).distinct, 0...))
        signings = Dictionary(grouping: zip(0..., inOrder).map { (index: $0, request: $1) }, by: \.request.id)
    }

    /// The payments on a chain. Their places in the order of drafting start at `firstPlace`.
    package func payments(on chainID: ChainID, from firstPlace: UInt64) -> [Payment] {
        let signed: [SignedAttempt] = requests.filter { $0.chainID == chainID }.compactMap(SignedAttempt.init)
        let rounds = Rounds(signed.map(\.request))
        return signed.grouped { NonceKey($0.transaction.nonce, of: $0.request.from, on: chainID) }.flatMap { atNonce in
            let paying: [SignedAttempt] = atNonce.filter { !$0.isCancel }
            let drafts: [[SignedAttempt]] = (paying.isEmpty ? [atNonce] : paying.grouped(by: \.transaction.intent))
                .sorted { lastSigning(of: $0.map(\.request)) < lastSigning(of: $1.map(\.request)) }
            var payments: [Payment] = []
            for (index, ladder) in drafts.enumerated() {
                let isNewest: Bool = index == drafts.count - 1
                let cancels: [SignedAttempt] = isNewest && !paying.isEmpty ? atNonce.filter(\.isCancel) : []
                let naming: SignedRequest = naming(among: ladder.map(\.request))
                var payment = Payment(ladder: ladder, cancels: cancels, namedBy: naming, on: chainID)
                enrol(&payment, as: naming, in: rounds, from: firstPlace)
                // Only a discard frees a nonce for another draft.
                payment.isDiscarded = !isNewest
                let formerBatches: [String] = naming.isExecution ? [] : batches(of: ladder.map(\.request))
                payments.append(payment.takingOver(from: payments).remembering(formerBatches))
            }
            return payments
        }
    }

    /// The transactions of one Safe, whose owners and threshold are those of `state`.
    package func proposals(
        of safe: Address, on chainID: ChainID, in state: SafeState, since block: UInt64, from place: UInt64
    )
        -> [SafeProposal]
    {
        let signed: [(request: SignedRequest, transaction: SafeTransaction)] = safeTransactions(on: chainID).filter {
            $0.transaction.safe == safe
        }
        let rounds = Rounds(signed.map(\.request))
        return signed.grouped(by: \.transaction.nonce).flatMap { atNonce in
            let rivals: [(requests: [SignedRequest], transaction: SafeTransaction)] =
                atNonce.grouped(by: \.transaction).map { (requests: $0.map(\.request), transaction: $0[0].transaction) }
                .sorted { lastSigning(of: $0.requests) < lastSigning(of: $1.requests) }
            let newest: SafeTransaction? = rivals.last { !$0.transaction.isRejection }?.transaction
            var proposals: [SafeProposal] = []
            for (requests, transaction) in rivals {
                // A co-owner's watcher may know the transaction without its batch.
                let inBatch: [SignedRequest] = requests.filter { $0.batch != nil }
                let request: SignedRequest = inBatch.isEmpty ? requests[0] : naming(among: inBatch)
                let formerBatches: [String] = batches(of: requests)
                var proposal = SafeProposal(
                    transaction, id: Request.derivedID(from: requests[0].from, signingHash: transaction.hash),
                    claims: request.claims.ofEachRow, owners: state.owners, threshold: state.threshold,
                    firstBlock: block)
                let earlier: [SafeRow] = proposals.flatMap(\.rows)
                for index in proposal.rows.indices {
                    enrol(&proposal.rows[index], as: request, in: rounds, from: place)
                    proposal.rows[index].isDiscarded = !transaction.isRejection && transaction != newest
                    proposal.rows[index] = proposal.rows[index].takingOver(from: earlier).remembering(formerBatches)
                }
                proposals.append(proposal)
            }
            return proposals
        }
    }

    /// The owners' signatures and the executions, each with its Safe transaction.
    package func safeTransactions(on chainID: ChainID) -> [(request: SignedRequest, transaction: SafeTransaction)] {
        requests.filter { $0.chainID == chainID }.compactMap { request in request.safeTransaction.map { (request, $0) }
        }
    }

    /// The payload of a message. Release 0.1.0 kept an authorization's contract and hash, from which its nonce follows.
    func payload(ofMessage request: SignedRequest) -> Payload? {
        if let payload = request.payload { return payload.transaction == nil ? payload : nil }
        guard let summary = request.summary, summary.kind == .authorization, let contract = summary.to else {
            return nil
        }
        let reached: Int = requests.count { $0.from == request.from }
        let candidates = (0...UInt64(reached + Self.noncesUsedElsewhere)).lazy.map {
            Authorization(chainID: UInt256(summary.chainID?.value ?? 0), address: contract, nonce: $0)
        }
        return candidates.first { $0.signingHash == summary.signingHash }.map(Payload.authorization)
    }

    /// The search for an authorization's nonce allows for this many that no signer has seen.
    private static let noncesUsedElsewhere: Int = 10_000

    /// A draft that was discarded can be drafted and signed again, so only its last signing says which one stands.
    private func lastSigning(of requests: [SignedRequest]) -> Int {
        requests.compactMap { signings[$0.id]?.last?.index }.max() ?? 0
    }

    /// Of the requests of one draft, the first that has the claims which were signed last.
    private func naming(among requests: [SignedRequest]) -> SignedRequest {
        let last: SignedRequest? = requests.filter { $0.claims != Claims() }.max {
            lastSigning(of: [$0]) < lastSigning(of: [$1])
        }
        return requests.first { $0.claims == last?.claims } ?? requests[0]
    }

    private func batches(of requests: [SignedRequest]) -> [String] {
        requests.flatMap { signings[$0.id, default: []] }.compactMap(\.request.batch)
    }

    private func enrol(
        _ draft: inout some DraftedPayment, as request: SignedRequest, in rounds: Rounds, from firstPlace: UInt64
    ) {
        draft.firstDrafted = firstPlace + places[request.time, default: 0]
        draft.lastDrafted = draft.firstDrafted
        // An execution claims the batch of its rows, and is no row itself.
        guard !(draft is Payment && request.isExecution), let batch = request.batch else { return }
        (draft.batch, draft.round) = (batch, rounds.round(of: batch, signedAt: request.time))
    }
}

/// Each time at which a batch's rows were signed counts as one run of it.
private struct Rounds {
    private let times: [String?: [UInt64]]

    init(_ requests: [SignedRequest]) {
        times = Dictionary(grouping: requests) { $0.batch.map(NameRule.key) }.mapValues { $0.map(\.time).distinct }
    }

    func round(of batch: String, signedAt time: UInt64) -> Int {
        times[NameRule.key(batch), default: []].count { $0 <= time }
    }
}

private struct SignedAttempt {
    let request: SignedRequest
    let transaction: Transaction

    init?(_ request: SignedRequest) {
        let standIn: Transaction? = request.summary.flatMap { summary in
            summary.kind == .transaction ? summary.nonce.map { Transaction(standingInFor: summary, nonce: $0) } : nil
        }
        guard let transaction = request.payload?.transaction ?? standIn, transaction.nonce <= .largestCount else {
            return nil
        }
        self.request = request
        self.transaction = transaction
    }

    var isCancel: Bool { transaction.call == Call(to: request.from) && transaction.authorizations.isEmpty }

    func attempt(isCancel: Bool, isReplacement: Bool) -> Attempt {
        Attempt(
            id: request.id, transaction: transaction, isCancel: isCancel, isReplacement: isReplacement,
            isChosen: isReplacement, isRecovered: true)
    }
}

extension Payment {
    /// What was signed later than the payment came from `speedup` or `cancel`. So did a cancel with no ladder.
    fileprivate init(
        ladder: [SignedAttempt], cancels: [SignedAttempt], namedBy naming: SignedRequest, on chainID: ChainID
    ) {
        let first: SignedRequest = ladder[0].request
        let hasLadder: Bool = ladder.count { $0.request.time == first.time } > 1
        let attempts: [Attempt] =
            ladder.map { $0.attempt(isCancel: false, isReplacement: $0.request.time > first.time) }
            + cancels.map { $0.attempt(isCancel: true, isReplacement: !hasLadder || $0.request.time > first.time) }
        var claims: Claims = naming.claims
        if !first.isExecution { claims.batch = nil }
        self.init(chainID: chainID, sender: first.from, keyHint: KeyHint(), claims: claims, attempts: attempts)
    }
}

extension SignedRequest {
    var isExecution: Bool { summary?.safeCalldata != nil }

    /// A claim is anybody's text, so it names a batch only if `pay` could have.
    var batch: String? { claims.batch.flatMap { NameRule.problem(with: $0) == nil ? $0 : nil } }

    var safeTransaction: SafeTransaction? {
        var found: SafeTransaction?
        if case .typedData(let data) = payload { found = SafeTransaction(data) }
        if let calldata = summary?.safeCalldata, let safe = summary?.to, let chainID, let nonce = claims.safeNonce {
            found = SafeTransaction(executedBy: calldata, safe: safe, chainID: chainID, nonce: nonce)
        }
        return found.flatMap { $0.nonce <= .largestCount ? $0 : nil }
    }
}

extension Claims {
    fileprivate var ofEachRow: [Claims] {
        guard !rows.isEmpty else { return [Claims(memo: memo, token: token)] }
        return rows.map { Claims(memo: $0.memo, reference: $0.reference, token: token, payout: $0.payout) }
    }
}

extension Array {
    /// The groups are in the order of their first members.
    fileprivate func grouped<Key: Hashable>(by key: (Element) -> Key) -> [[Element]] {
        let groups: [Key: [Element]] = Dictionary(grouping: self, by: key)
        return map(key).distinct.compactMap { groups[$0] }
    }
}
