import Ethereum
import Review

/// Of all that was signed for one nonce of a key or a Safe, only one thing can pay. This picks the one to count, so
/// that fee bumps, further owners and executions do not multiply a payment in a sum.
package struct JournalAlternatives {
    private enum Slot: Hashable {
        case nonce(NonceKey)
        /// A message has no nonce, but signing it again grants nothing more.
        case message(Hash, signer: Address)
    }

    private var counted: [Slot: (number: Int, intent: Hash)] = [:]

    /// The newest thing that is not a cancel counts, in the first entry that signed it.
    package init(_ entries: [(number: Int, entry: JournalEntry)]) {
        for (number, entry) in entries {
            guard let signing = entry.signature?.signing else { continue }
            let intent: Hash = signing.safeUse?.intent ?? signing.intent
            let callsOff: Bool = signing.isCancel || signing.safeUse?.isRejection == true
            if let earlier = counted[Self.slot(of: signing)], callsOff || earlier.intent == intent { continue }
            counted[Self.slot(of: signing)] = (number, intent)
        }
    }

    /// The number of the entry that counts in place of this one. It is nil if this one counts.
    package func entry(countedFor signing: PastRequest, number: Int) -> Int? {
        counted[Self.slot(of: signing)].flatMap { $0.number == number ? nil : $0.number }
    }

    private static func slot(of signing: PastRequest) -> Slot {
        signing.paymentKey.map(Slot.nonce) ?? .message(signing.signingHash, signer: signing.from)
    }
}
