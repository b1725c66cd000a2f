import AddressBook
import Envelope
import Ethereum

/// Tells which past requests could clash with a batch: those that share a nonce or a reference with it, or that pay an
/// address which starts and ends like one of its parties.
package struct PastFilter: Sendable {
    /// A request with no nonce, such as a message, stands under nil.
    private let nonces: Set<UInt64?>
    private let referenceKeys: Set<String>
    private let lookalikeKeys: Set<UInt32>

    init(for batch: [Review]) {
        let references: [String?] = batch.flatMap {
            [$0.request.claims.reference] + $0.request.claims.rows.map(\.reference)
        }
        nonces = Set(batch.map(\.request.payload.transaction?.nonce))
        referenceKeys = Set(references.compactMap { $0.map(NameRule.key) })
        lookalikeKeys = Set(batch.flatMap(\.parties).map(\.lookalikeKey))
    }

    package func passes(nonce: UInt64?) -> Bool { nonces.contains(nonce) }
    package func passes(reference: String) -> Bool { referenceKeys.contains(NameRule.key(reference)) }
    package func passes(party: Address) -> Bool { lookalikeKeys.contains(party.lookalikeKey) }

    func passes(_ signing: PastRequest) -> Bool {
        passes(nonce: signing.nonce) || signing.references.contains(where: passes(reference:))
            || signing.transfers.contains { passes(party: $0.recipient) }
    }
}
