import Codecs
import Database
import Envelope
import Ethereum
import Failures

/// Some payments and messages, as a person names them.
package struct Selection: Sendable {
    package var payments: [Payment]
    package var messages: [Message]
    /// The batch's name, if the person named a batch.
    package var batch: String?

    package init(payments: [Payment] = [], messages: [Message] = [], batch: String? = nil) {
        self.payments = payments
        self.messages = messages
        self.batch = batch
    }
}

/// Finds the payments and messages that a person names.
package struct DraftFinder: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// `reference` is a batch's name, a transaction hash, or an id or its start.
    package func select(_ reference: String) throws -> Selection {
        let batch = try PaymentTable(store).payments(inBatch: reference)
        if !batch.isEmpty {
            return Selection(payments: batch.withoutSuperseded, batch: reference)
        }
        let found: Selection = try drafts(matching: reference.lowercased())
        guard found.payments.count + found.messages.count > 0 else {
            throw Failure(
                .notFound, "no payment, message or batch matches \(reference.quoted)",
                next: "See \(watcher: "status")")
        }
        guard found.payments.count + found.messages.count == 1 else {
            throw Failure(.ambiguous, "more than one draft matches \(reference.quoted)", next: "Give more of the id")
        }
        return found
    }

    /// The requests of the drafts that `reference` names. Without one, they are all that wait for a signature.
    package func requestsToShow(_ reference: String?) throws -> [Request] {
        let selection: Selection = try reference.map(select) ?? unsignedDrafts()
        let requests: [Request] =
            selection.payments.filter { $0.state != .discarded }.flatMap(\.latestRequests)
            + selection.messages.filter { !$0.isDiscarded }.map(\.request)
        guard requests.isEmpty else { return requests }
        guard reference != nil else {
            throw Failure(.notFound, "nothing waits for a signature", next: "Draft something first")
        }
        throw Failure(.discarded, "that was discarded", next: "Draft it again")
    }

    package func unsignedDrafts() throws -> Selection {
        let waiting: [Payment] = try PaymentTable(store).outstandingPayments().filter { payment in
            payment.status == .unsigned || (payment.isOpen && payment.awaitedReplacement != nil)
        }
        return Selection(payments: waiting, messages: try MessageTable(store).unsignedMessages())
    }

    private func drafts(matching text: String) throws -> Selection {
        if let bytes = Hex.decode(prefixed: text), bytes.count == 32 {
            return Selection(payments: try PaymentTable(store).payments(withHash: Hash(bytes: bytes)).onePerNonce)
        }
        guard !text.isEmpty, text.allSatisfy({ $0.isHexDigit || $0 == "-" }) else { return Selection() }
        let sharing: [Payment] = try PaymentTable(store).payments(withAttemptStarting: text)
        let named: [Payment] = sharing.filter { $0.id.description.hasPrefix(text) }
        return Selection(
            payments: named.isEmpty ? sharing.onePerNonce : named,
            messages: try MessageTable(store).messages(withIDStarting: text))
    }
}

extension [Payment] {
    /// Drafts at one nonce can share a transaction, such as their cancel. It counts for the one that is not discarded.
    var onePerNonce: [Payment] {
        var seen: Set<NonceKey> = []
        return (filter { !$0.isDiscarded } + filter(\.isDiscarded)).filter { seen.insert($0.nonceKey).inserted }
    }

    /// A batch's payments, less those that were given up and that a later run has drafted anew.
    var withoutSuperseded: [Payment] {
        let lastRound: Int = map(\.round).max() ?? 0
        let current = Set(filter { $0.round == lastRound }.compactMap(\.claims.reference))
        return filter { payment in
            let wasRedrafted: Bool = payment.failedOrReplaced && payment.claims.reference.map(current.contains) == true
            return payment.round == lastRound || !(payment.state == .discarded || wasRedrafted)
        }
    }
}

extension DraftFinder {
    /// The transaction hash that `reference` is, if it is one and no payment has it.
    package func foreignHash(in reference: String) throws -> Hash? {
        guard let bytes = Hex.decode(prefixed: reference.lowercased()), bytes.count == 32 else { return nil }
        let hash = try Hash(bytes: bytes)
        return try PaymentTable(store).payments(withHash: hash).isEmpty ? hash : nil
    }
}
