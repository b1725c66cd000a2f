import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Review

/// Responses whose signatures are checked and stored. Nothing is sent yet.
package struct Acceptance {
    package let payments: [Payment]
    package let messages: [Message]
    /// The Safe transactions that got a signature.
    package let safeTransactions: [SafeProposal]
    package let hasNewSignatures: Bool
    /// If the responses are old ones, the ids of the drafts that wait for the signer. The person may have meant to
    /// answer those. A response is old if it was taken in and sent before, or if its payments' nonces are used.
    package let stillWaiting: [UUID]
}

/// Takes in the signer's responses. The commands and the page all come through here.
package struct ResponseIntake: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Checks each response against the draft that it answers, and stores the signatures.
    ///
    /// A signed transaction that no draft asked for becomes a payment on the network that `approveUndrafted` returns,
    /// and is refused if that throws. `refresh` is asked about whatever of a Safe's the responses bear on, since its
    /// owners and its nonce may have changed.
    package func accept(
        _ responses: [Response], allowing allowed: Set<Finding.Code> = [], refresh: (Selection) throws -> Void,
        approveUndrafted: ([VerifiedTransaction]) throws -> Network
    ) throws -> Acceptance {
        let answers = try VerifiedResponses(responses, in: store)
        let executed: [SafeProposal] = try SafeProposalTable(store).proposals(executedBy: answers.payments)
        try refresh(
            Selection(messages: answers.messages, safeTransactions: answers.safeSignatures.map(\.proposal) + executed))
        try refuseSpentExecutions(among: answers.payments)
        if !allowed.contains(.discarded) { try answers.refuseDiscarded() }
        let network: Network? = answers.unsolicited.isEmpty ? nil : try approveUndrafted(answers.unsolicited)
        let (payments, proposals) = try record(answers, on: network?.chainID, allowing: allowed)

        let answersOnlyUsedNonces =
            answers.messages.isEmpty && !payments.contains(where: \.isOpen) && !proposals.contains(where: \.isOpen)
        let bringsNothingNew = !answers.hasNewSignatures && !payments.contains(where: \.awaitsFirstSending)
        let isOld = answers.unsolicited.isEmpty && (bringsNothingNew || answersOnlyUsedNonces)
        let unsigned = isOld ? try DraftFinder(store).unsignedDrafts() : Selection()
        return Acceptance(
            payments: payments, messages: answers.messages, safeTransactions: proposals,
            hasNewSignatures: answers.hasNewSignatures,
            stillWaiting: unsigned.payments.map(\.id) + unsigned.messages.map(\.request.id)
                + unsigned.safeTransactions.map(\.id))
    }

    /// The authorizations that responses sign, each checked against its draft.
    package func authorizations(answeredBy responses: [Response]) throws -> [SignedAuthorization] {
        let answers = try VerifiedResponses(responses, in: store)
        try answers.refuseDiscarded()
        let signed: [SignedAuthorization] = answers.messages.compactMap(\.authorization)
        guard signed.count == responses.count else {
            throw Failure(
                .wrongKind, "this response is not to an authorization",
                next: "Give the answer to \(watcher: "authorize")")
        }
        _ = try record(answers, on: nil, allowing: [])
        return signed
    }

    /// The network of transactions that have no draft to name it.
    package func network(forUnsolicited unsolicited: [VerifiedTransaction], named given: String?) throws -> Network {
        let chainIDs: [ChainID] = unsolicited.compactMap(\.transaction.chainID).distinct
        guard chainIDs.count <= 1 else {
            throw Failure(
                .ambiguous, "the raw transactions are for more than one chain", next: "Broadcast each chain's by itself"
            )
        }
        return try chainIDs.first.map { try NetworkTable(store).network(forChain: $0, named: given) }
            ?? NetworkTable(store).network(named: given)
    }

    /// An execution that someone else was faster with could only revert, at the cost of its fee.
    private func refuseSpentExecutions(among payments: [Payment]) throws {
        let answered = Set(payments.map(\.id))
        for proposal in try SafeProposalTable(store).proposals(executedBy: payments) where !proposal.isOpen {
            if proposal.executions.contains(where: { answered.contains($0.id) && $0.isUnsent }) {
                throw proposal.nonceUsedFailure
            }
        }
    }

    /// Stores the signatures, and each unsolicited transaction as a payment of its own. It returns what they belong to.
    private func record(_ answers: VerifiedResponses, on chainID: ChainID?, allowing allowed: Set<Finding.Code>) throws
        -> ([Payment], [SafeProposal])
    {
        try store.exclusively {
            // The drafts are read again, since another command may have changed them while the person was asked.
            let signed = Dictionary(uniqueKeysWithValues: answers.payments.map { ($0.id, $0) })
            var payments: [Payment] = try PaymentTable(store).payments(withIDs: answers.payments.map(\.id))
            for index in payments.indices {
                guard let answered = signed[payments[index].id] else { continue }
                for attempt in answered.attempts {
                    guard let signature = attempt.signature else { continue }
                    payments[index].learn(attempt.transaction)
                    payments[index].record(signature, for: attempt.id)
                }
                if answered.state == .discarded { payments[index].reinstate() }
            }
            if let chainID {
                payments += try answers.unsolicited.distinct.map { try Payment(adopting: $0, on: chainID) }
            }
            let intake = SafeSignatureIntake(store)
            let proposals: [SafeProposal] =
                try intake.proposals(taking: answers.safeSignatures, allowing: allowed)
                + answers.messages.compactMap(intake.proposal(signedAs:))
            try database.transaction {
                try SafeProposalTable(store).save(proposals)
                try PaymentTable(store).save(payments)
                for message in answers.messages { try MessageTable(store).save(message) }
            }
            return (payments, proposals)
        }
    }
}

extension Payment {
    /// Whether no node is known to have taken the transaction that is to go out.
    fileprivate var awaitsFirstSending: Bool {
        isOnItsWay && (status == .signed || (status.isPending && status.pooledAttempt != current?.id))
    }

    fileprivate init(adopting unsolicited: VerifiedTransaction, on chainID: ChainID) throws {
        guard unsolicited.transaction.nonce <= .largestCount else {
            throw Failure.malformed("no account will ever reach this transaction's nonce")
        }
        var attempt = Attempt(unsolicited.transaction, from: unsolicited.sender)
        attempt.signature = unsolicited.signed.signature
        self.init(
            chainID: chainID, sender: unsolicited.sender, keyHint: KeyHint(), claims: Claims(), attempts: [attempt],
            status: .signed)
    }
}
