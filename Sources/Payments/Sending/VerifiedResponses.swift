import Codecs
import Database
import Envelope
import Ethereum
import Failures

/// Responses that have been checked against the drafts that they answer. Nothing is stored or sent yet.
package struct VerifiedResponses {
    /// The answered payments, with their new signatures.
    package private(set) var payments: [Payment] = []
    package private(set) var messages: [Message] = []
    /// Signatures over Safe transactions. Whether they are by owners is for the chain to say.
    private(set) var safeSignatures: [ProposalSignature] = []
    /// Signed transactions that no draft of ours asked for.
    package private(set) var unsolicited: [VerifiedTransaction] = []
    /// Whether any of the signatures is not stored yet.
    package private(set) var hasNewSignatures: Bool = false
    private var places: [UUID: Int] = [:]

    package init(_ responses: [Response], in store: Store) throws {
        for (index, response) in responses.enumerated() {
            try responses.count == 1
                ? add(response, store) : withContext("response \(index + 1)") { try add(response, store) }
        }
    }

    /// A discarded draft was given up, and another may have been drafted in its place.
    package func refuseDiscarded() throws {
        let ids: [UUID] =
            payments.filter { $0.state == .discarded }.map(\.id) + messages.filter(\.isDiscarded).map(\.request.id)
        guard let id = ids.first else { return }
        throw Failure(
            .discarded, "this is an old response: its draft \(id) was discarded",
            next: "Sign the current request. To use this one all the same, add \(allow: .discarded)")
    }

    private mutating func add(_ response: Response, _ store: Store) throws {
        let verified: VerifiedTransaction? = try response.signed.map(VerifiedTransaction.init)
        let named: String? = response.target.prefix
        if let named, try add(response, toDraftsStarting: named, store) { return }
        if verified == nil, let named,
            let signed = try SafeSignatureIntake(store).signature(in: response, forRequestStarting: named)
        {
            hasNewSignatures =
                hasNewSignatures || !signed.proposal.signatures.contains { $0.owner == signed.signature.owner }
            return safeSignatures.append(signed)
        }
        guard let verified else {
            // Such a message has nothing to send, and must not keep back the payments in the same response.
            if let named,
                try RecoveredSignatureTable(store).hasSummarisedMessage(answeredBy: response, withIDStarting: named)
            {
                return
            }
            throw Failure(
                .noDraft, "this response answers no draft of this watcher",
                next: "Give the response to the request that you drafted here")
        }
        let derived: UUID = Request(from: verified.sender, payload: .transaction(verified.transaction)).id
        if try !add(response, toDraftsStarting: derived.description, store) { unsolicited.append(verified) }
    }

    /// Returns false if no draft has such an id. If one has, the signature must be its sender's over its very bytes.
    private mutating func add(_ response: Response, toDraftsStarting prefix: String, _ store: Store) throws -> Bool {
        let drafts: [Payment] = try PaymentTable(store).payments(withAttemptStarting: prefix).onePerNonce
        for var payment in drafts {
            if let signed = response.signed { payment.learn(signed.transaction) }
            for attempt in payment.attempts where attempt.id.description.hasPrefix(prefix) {
                if attempt.isStandIn, response.signed == nil {
                    try payment.requireTransaction()
                    // Another fee level of this payment is known, and can do without this one.
                    return true
                }
                let statesOtherBytes: Bool = response.signed.map { $0.transaction != attempt.transaction } ?? false
                guard !statesOtherBytes,
                    response.signature.signer(of: attempt.transaction.signingHash) == payment.sender
                else { continue }
                hasNewSignatures = hasNewSignatures || attempt.signature == nil
                if places[payment.id] == nil {
                    places[payment.id] = payments.count
                    payments.append(payment)
                }
                if let place = places[payment.id] {
                    payments[place].learn(attempt.transaction)
                    payments[place].record(response.signature, for: attempt.id)
                }
                return true
            }
        }
        let candidates: [Message] = try MessageTable(store).messages(withIDStarting: prefix)
        for var message in candidates
        where response.signature.signer(of: message.request.signingHash) == message.request.from {
            hasNewSignatures = hasNewSignatures || message.signature == nil
            message.signature = response.signature
            messages.append(message)
            return true
        }
        guard drafts.isEmpty, candidates.isEmpty else {
            throw Failure(
                .wrongSignature,
                "the signature is not the sender's over the draft \(prefix): it is another draft's, or another key's",
                next: "Sign that request again; nothing was sent")
        }
        return false
    }
}

extension Response.Target {
    fileprivate var prefix: String? {
        switch self {
        case .id(let id): id.description
        case .idPrefix(let bytes): bytes.hex
        case .unnamed: nil
        }
    }
}
