import Ethereum
import Failures

/// Some payments, messages and Safe transactions, as a person names them.
package struct Selection: Sendable {
    package var payments: [Payment]
    package var messages: [Message]
    package var safeTransactions: [SafeProposal]
    /// The batch's name, if the person named a batch.
    package var batch: String?
    /// The payment's reference, if the person named it by that.
    package var reference: String?

    package init(
        payments: [Payment] = [], messages: [Message] = [], safeTransactions: [SafeProposal] = [], batch: String? = nil
    ) {
        self.payments = payments
        self.messages = messages
        self.safeTransactions = safeTransactions
        self.batch = batch
    }

    package var count: Int { payments.count + messages.count + safeTransactions.count }

    /// The payments and the Safes' rows that are meant. A reference means one row of its Safe transaction.
    package var rows: [any DraftedPayment] {
        let safeRows: [SafeRow] = safeTransactions.flatMap(\.rows).filter {
            reference == nil || $0.claims.reference == reference
        }
        return payments + safeRows as [any DraftedPayment]
    }

    /// Refuses a reference that names one row, where the command would act on all those of its Safe transaction.
    package func requireWholeTransactions() throws {
        guard let reference, let proposal = safeTransactions.first(where: { $0.rows.count > 1 }) else { return }
        throw Failure(
            .ambiguous, "\(reference.quoted) is one of the \(proposal.rows.count) rows of a Safe transaction",
            next: "To call off all of them, give its id, \(proposal.shortID)")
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
