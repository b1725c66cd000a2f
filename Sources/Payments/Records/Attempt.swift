import Codecs
import Envelope
import Ethereum

/// One of the transactions at a payment's nonce: the original, a fee bump or a cancel.
package struct Attempt: Equatable, Sendable {
    package let id: UUID
    package internal(set) var transaction: Transaction
    package let isCancel: Bool
    /// Whether it was drafted later than its payment, by `speedup` or `cancel`.
    package let isReplacement: Bool
    /// Whether it has been, or is to be, handed to a node. It is stored before that happens.
    package var isChosen: Bool
    package var signature: Signature?
    /// Whether a signer's export says that it was signed.
    var isRecovered: Bool = false

    package var signed: SignedTransaction? { signature.map { SignedTransaction(transaction, signature: $0) } }
    package var hash: Hash? { signed?.hash }
}

extension Attempt {
    init(_ transaction: Transaction, from sender: Address, isCancel: Bool = false, isReplacement: Bool = false) {
        self.init(
            id: Request(from: sender, payload: .transaction(transaction)).id, transaction: transaction,
            isCancel: isCancel,
            isReplacement: isReplacement, isChosen: isReplacement)
    }
}

extension Payment {
    /// Whether any attempt is ready to be sent. Drafts at one nonce can share a cancel, so a signed cancel counts only
    /// once it was asked for.
    var isSigned: Bool { attempts.contains { $0.signature != nil && (!$0.isCancel || $0.isChosen) } }

    /// Whether it can be mined as far as we know, though its signature may have been lost with an earlier watcher.
    var wasSigned: Bool { isSigned || attempts.contains { $0.isRecovered && (!$0.isCancel || $0.isChosen) } }

    /// Keeps a signature that has been checked against the attempt.
    mutating func record(_ signature: Signature, for id: UUID) {
        guard let index = attempts.firstIndex(where: { $0.id == id }) else { return }
        // A signer may sign one transaction in many ways. The bytes that a node may have are the ones to follow.
        if attempts[index].signature == nil { attempts[index].signature = signature }
        if status == .unsigned, isSigned { status = .signed }
    }

    mutating func choose(_ attempt: Attempt) {
        for index in attempts.indices where attempts[index].id == attempt.id { attempts[index].isChosen = true }
    }
}
