import Codecs
import Envelope
import Ethereum
import Review

/// Responses whose signatures are checked and stored. Nothing is sent yet.
package struct Acceptance {
    package let payments: [Payment]
    package let messages: [Message]
    /// If the responses are old ones, the ids of the drafts that wait for the signer. The person may have meant to
    /// answer those. A response is old if it was taken in before, or if its payments' nonces are used.
    package let stillWaiting: [UUID]
}

extension Store {
    /// Checks each response against the draft that it answers, and stores the signatures.
    ///
    /// A signed transaction that no draft asked for becomes a payment on the network that `approveUndrafted` returns,
    /// and is refused if that throws.
    package func accept(
        _ responses: [Response], allowing allowed: Set<Finding.Code> = [],
        approveUndrafted: ([VerifiedTransaction]) throws -> Network
    ) throws -> Acceptance {
        let answers = try Answers(responses, in: self)
        if !allowed.contains(.discarded) { try answers.refuseDiscarded() }
        let network: Network? = answers.strangers.isEmpty ? nil : try approveUndrafted(answers.strangers)
        let payments = try record(answers, on: network?.chainID)

        let answersOnlyUsedNonces = answers.messages.isEmpty && !payments.contains(where: \.isOpen)
        let isOld = answers.strangers.isEmpty && (!answers.hasNews || answersOnlyUsedNonces)
        let unsigned = isOld ? try unsignedDrafts() : Selection()
        return Acceptance(
            payments: payments, messages: answers.messages,
            stillWaiting: unsigned.payments.map(\.id) + unsigned.messages.map(\.request.id))
    }
}
