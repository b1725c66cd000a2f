import Accounts
import Books
import Ethereum
import Node
import Payments

/// Raises an alarm for the used nonces that no signer's export explains. It rests on the nonces alone, so it also
/// covers the time before the books begin, and a node that has forgotten its old state.
package struct RecoveryAlarms: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// With `doubtingUnproven`, a signed transaction explains its nonce only if the node has shown it mined.
    package func raise(for audits: [NonceAudit], doubtingUnproven: Bool, in outbox: AlarmOutbox) throws {
        guard !audits.isEmpty else { return }
        let head: BlockRef = try node.ask(.head)
        for audit in audits {
            let nonces: [UInt64?] = [audit.firstForeign, doubtingUnproven ? audit.firstUnproven : nil]
            for case let nonce? in nonces {
                let symptom: NewAlarm.Symptom = audit.isSafe ? .safeNonce(nonce) : .nonce(nonce)
                guard try !AlarmTable(store).hasRaised(symptom, of: audit.address, on: network.chainID) else {
                    continue
                }
                try outbox.raise([Self.alarm(for: nonce, in: audit, at: head)], in: books)
            }
        }
    }

    private static func alarm(for nonce: UInt64, in audit: NonceAudit, at head: BlockRef) -> NewAlarm {
        let isForeign: Bool = nonce == audit.firstForeign
        let name: String = "\(audit.isSafe ? "Safe nonce" : "nonce") \(nonce)"
        return NewAlarm(
            kind: audit.isSafe ? .safeTransaction : .nonceUsed, address: audit.address,
            description: "used its \(name)" + (isForeign && audit.hasMoreForeign ? " and later ones" : ""),
            deduplicationKey: name, block: head.number, time: head.time, nonce: audit.isSafe ? nil : nonce,
            hasUnconfirmedDraft: !isForeign, safeNonce: audit.isSafe ? nonce : nil)
    }
}
