import AddressBook
import Envelope
import Ethereum
import Platform

/// Tells which past requests could clash with a batch: those that share a nonce or a reference with it, or that pay an
/// address which starts and ends like one of its parties.
package struct PastFilter: Sendable {
    /// A request with no nonce, such as a message, stands under nil.
    private let nonces: Set<UInt64?>
    private let referenceKeys: Set<String>
    private let lookalikeKeys: Set<UInt32>

    init(for batch: [Review]) {
        (referenceKeys, (nonces, lookalikeKeys)) = Parallel.both(over: batch.count) {
            var keys = Set<String>(minimumCapacity: batch.count)
            for review in batch {
                if let reference = review.request.claims.reference { keys.insert(NameRule.key(reference)) }
                keys.formUnion(review.request.claims.rows.lazy.compactMap { $0.reference.map(NameRule.key) })
            }
            return keys
        } and: {
            (Set(batch.map(\.nonce)), Set(batch.flatMap(\.parties).map(\.lookalikeKey)))
        }
    }

    package func passes(nonce: UInt64?) -> Bool { nonces.contains(nonce) }
    package func passes(reference: String) -> Bool { referenceKeys.contains(NameRule.key(reference)) }
    package func passes(party: Address) -> Bool { lookalikeKeys.contains(party.lookalikeKey) }

    func passes(_ signing: PastRequest) -> Bool {
        passes(nonce: signing.nonce) || signing.references.contains(where: passes(reference:))
            || signing.transfers.contains { passes(party: $0.recipient) }
    }
}
