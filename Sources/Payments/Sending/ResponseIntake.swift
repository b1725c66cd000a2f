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
    /// and is refused if that throws.
    package func accept(
        _ responses: [Response], allowing allowed: Set<Finding.Code> = [],
        approveUndrafted: ([VerifiedTransaction]) throws -> Network
    ) throws -> Acceptance {
        let answers = try VerifiedResponses(responses, in: store)
        if !allowed.contains(.discarded) { try answers.refuseDiscarded() }
        let network: Network? = answers.unsolicited.isEmpty ? nil : try approveUndrafted(answers.unsolicited)
        let payments = try record(answers, on: network?.chainID)

        let answersOnlyUsedNonces = answers.messages.isEmpty && !payments.contains(where: \.isOpen)
        let bringsNothingNew = !answers.hasNewSignatures && !payments.contains(where: \.awaitsFirstSending)
        let isOld = answers.unsolicited.isEmpty && (bringsNothingNew || answersOnlyUsedNonces)
        let unsigned = isOld ? try DraftFinder(store).unsignedDrafts() : Selection()
        return Acceptance(
            payments: payments, messages: answers.messages, hasNewSignatures: answers.hasNewSignatures,
            stillWaiting: unsigned.payments.map(\.id) + unsigned.messages.map(\.request.id))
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
        _ = try record(answers, on: nil)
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

    /// Stores the signatures, and each unsolicited transaction as a payment of its own. It returns the payments.
    private func record(_ answers: VerifiedResponses, on chainID: ChainID?) throws -> [Payment] {
        try store.exclusively {
            // The drafts are read again, since another command may have changed them while the person was asked.
            let signed = Dictionary(uniqueKeysWithValues: answers.payments.map { ($0.id, $0) })
            var payments: [Payment] = try PaymentTable(store).payments(withIDs: answers.payments.map(\.id))
            for index in payments.indices {
                guard let answered = signed[payments[index].id] else { continue }
                for attempt in answered.attempts {
                    if let signature = attempt.signature { payments[index].record(signature, for: attempt.id) }
                }
                if answered.state == .discarded { payments[index].reinstate() }
            }
            if let chainID {
                payments += try answers.unsolicited.distinct.map { try Payment(adopting: $0, on: chainID) }
            }
            try database.transaction {
                try PaymentTable(store).save(payments)
                for message in answers.messages { try MessageTable(store).save(message) }
            }
            return payments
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
