import Ethereum

/// Some payments, messages and Safe transactions, as a person names them.
package struct Selection: Sendable {
    package var payments: [Payment]
    package var messages: [Message]
    package var safeTransactions: [SafeProposal]
    /// The batch's name, if the person named a batch.
    package var batch: String?

    package init(
        payments: [Payment] = [], messages: [Message] = [], safeTransactions: [SafeProposal] = [], batch: String? = nil
    ) {
        self.payments = payments
        self.messages = messages
        self.safeTransactions = safeTransactions
        self.batch = batch
    }

    package var count: Int { payments.count + messages.count + safeTransactions.count }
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
