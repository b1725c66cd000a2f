import AddressBook
import Codecs
import Database
import Envelope
import Ethereum
import Failures

/// Finds the drafts that a person names.
package struct DraftFinder: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// `reference` is a batch's name, a transaction hash, a safeTxHash, a payment's reference, or an id or its start.
    package func select(_ reference: String) throws -> Selection {
        let batch = try PaymentTable(store).payments(inBatch: reference)
        if !batch.isEmpty {
            return Selection(payments: batch.withoutSuperseded, batch: reference)
        }
        let safeBatch: [SafeProposal] = try SafeProposalTable(store).proposals(inBatch: reference)
        if let lastRound = safeBatch.map(\.rows[0].round).max() {
            let current: [SafeProposal] = safeBatch.filter { $0.rows[0].round == lastRound || $0.state != .discarded }
            return Selection(safeTransactions: current, batch: reference)
        }
        let found: Selection = try drafts(matching: reference.lowercased())
        // A short reference such as `12` is also the start of many an id, which people give with eight digits.
        if found.count == 0 || reference.count < 8, let referenced = try draft(withReference: reference) {
            return referenced
        }
        guard found.count > 0 else {
            throw Failure(
                .notFound, "no payment, message or batch matches \(reference.quoted)",
                next: "See \(watcher: "status")")
        }
        guard found.count == 1 else {
            throw Failure(.ambiguous, "more than one draft matches \(reference.quoted)", next: "Give more of the id")
        }
        return found
    }

    /// The requests of the drafts that `reference` names. Without one, they are all that wait for a signature.
    /// `owner` is the owner of a Safe whom they are for.
    package func requestsToShow(_ reference: String?, for owner: Address? = nil) throws -> [Request] {
        let selection: Selection = try reference.map(select) ?? unsignedDrafts()
        var requests: [Request] = selection.payments.filter { $0.state != .discarded }.flatMap(\.latestRequests)
        for message in selection.messages where !message.isDiscarded {
            requests.append(try SafeMessages(store).request(like: message, for: owner) ?? message.request)
        }
        let proposals: [SafeProposal] = selection.safeTransactions.filter { !$0.isDiscarded }
        // A batch that is partly executed shows what is left.
        let shown: [SafeProposal] = proposals.contains(where: \.isOpen) ? proposals.filter(\.isOpen) : proposals
        requests += try (reference == nil ? shown.map { [$0] } : [shown]).flatMap {
            try SafeOwners(store).requests(of: $0, for: owner)
        }
        guard owner == nil || requests.allSatisfy({ $0.from == owner }) else {
            throw Failure(
                .usage, "only a Safe's transaction or message has owners", next: "Leave \(option: "owner") out")
        }
        guard requests.isEmpty else { return requests }
        for payment in selection.payments where !payment.isDiscarded { try payment.requireTransaction() }
        guard reference != nil else {
            throw Failure(.notFound, "nothing waits for a signature", next: "Draft something first")
        }
        throw Failure.allDiscarded
    }

    package func unsignedDrafts() throws -> Selection {
        let waiting: [Payment] = try PaymentTable(store).outstandingPayments().filter { payment in
            payment.status == .unsigned || (payment.isOpen && payment.awaitedReplacement?.isRecovered == false)
        }
        let collecting: [SafeProposal] = try SafeProposalTable(store).outstandingProposals().filter { proposal in
            try proposal.state == .collecting && proposal.liveExecutions.isEmpty
                && SafeOwners(store).next(among: proposal.owners, signed: proposal.signedBy) != nil
        }
        return Selection(
            payments: waiting, messages: try MessageTable(store).unsignedMessages(), safeTransactions: collecting)
    }

    /// The Safe transactions that `reference` names, also through their executions.
    package func safeTransactions(_ reference: String) throws -> [SafeProposal] {
        let selection: Selection = try select(reference)
        let proposals: [SafeProposal] =
            try selection.safeTransactions + SafeProposalTable(store).proposals(executedBy: selection.payments)
        guard proposals.isEmpty else { return proposals }
        throw Failure(.wrongKind, "\(reference.quoted) is not a Safe's transaction", next: "See \(watcher: "status")")
    }

    /// The transaction hash that `reference` is, if it is one and no draft has it.
    package func foreignHash(in reference: String) throws -> Hash? {
        guard let bytes = Hex.decode(prefixed: reference.lowercased()), bytes.count == 32 else { return nil }
        let hash = try Hash(bytes: bytes)
        return try drafts(matching: hash.description).count == 0 ? hash : nil
    }

    /// The draft with this reference that is paid or under way. If none is, it is the one that was drafted last.
    private func draft(withReference reference: String) throws -> Selection? {
        let payments: [Payment] = try PaymentTable(store).payments(where: "reference = ?", reference)
        let proposals: [SafeProposal] = try SafeProposalTable(store).proposals(withReference: reference)
        let rows: [SafeRow] = proposals.flatMap(\.rows).filter { $0.referenceKey == NameRule.key(reference) }
        let alike: [any DraftedPayment] = payments + rows as [any DraftedPayment]
        // One file may have references that differ only in letter case.
        let exact: [any DraftedPayment] = alike.filter { $0.claims.reference == reference }
        let drafts: [any DraftedPayment] = exact.isEmpty ? alike : exact
        let standing: [any DraftedPayment] = drafts.filter { !$0.cameToNothing }
        guard standing.count <= 1 else {
            throw Failure(
                .ambiguous, "more than one payment has the reference \(reference.quoted)",
                next: "Give one of the ids \(standing.map { $0.shortID }.distinct.joined(separator: ", "))")
        }
        let latest: (any DraftedPayment)? = drafts.max { ($0.lastDrafted ?? 0) < ($1.lastDrafted ?? 0) }
        guard let found = standing.first ?? latest else { return nil }
        let id: UUID = found.id
        var selection = Selection(
            payments: payments.filter { $0.id == id }, safeTransactions: proposals.filter { $0.id == id })
        selection.reference = found.claims.reference
        return selection
    }

    func drafts(matching text: String) throws -> Selection {
        if let bytes = Hex.decode(prefixed: text), bytes.count == 32 {
            let hash = try Hash(bytes: bytes)
            return Selection(
                payments: try PaymentTable(store).payments(withHash: hash).onePerNonce,
                safeTransactions: try SafeProposalTable(store).proposals(withHashes: [hash]))
        }
        guard !text.isEmpty, text.allSatisfy({ $0.isHexDigit || $0 == "-" }) else { return Selection() }
        let sharing: [Payment] = try PaymentTable(store).payments(withAttemptStarting: text)
        let named: [Payment] = sharing.filter { $0.id.description.hasPrefix(text) }
        let proposals: [SafeProposal] = try SafeProposalTable(store).proposals(withRequestStarting: text)
        // A Safe transaction that was signed as a message is in both tables.
        let messages: [Message] = try MessageTable(store).messages(withIDStarting: text).filter { message in
            !proposals.contains { $0.hash == message.request.signingHash }
        }
        return Selection(
            payments: named.isEmpty ? sharing.onePerNonce : named, messages: messages, safeTransactions: proposals)
    }
}
