import Codecs
import Database
import Envelope
import Ethereum

/// A Safe transaction that was drafted, imported or asked for here.
package struct KnownSafeTransaction {
    package let transaction: SafeTransaction
    /// The owners whose signatures we hold, or that a signer's export vouches for.
    package let signers: [Address]
    package let isDiscarded: Bool
    /// The transactions that are likely to have executed it.
    package var likelyExecutions: [Hash] = []
    /// The memo of one that is known only as a message, and so has no rows.
    package var memo: String?
}

/// Finds the Safe transactions that we know: those of the queue, and the messages that never joined it.
package final class KnownSafeTransactions {
    private let store: Store
    private var messages: [Hash: KnownSafeTransaction]?

    package init(_ store: Store) { self.store = store }

    package func transaction(withHash hash: Hash) throws -> KnownSafeTransaction? {
        try SafeProposalTable(store).proposal(withHash: hash).map(Self.known) ?? message(withHash: hash)
    }

    package func transactions(of safe: Address, nonces: Range<UInt64>, on chainID: ChainID) throws
        -> [KnownSafeTransaction]
    {
        guard !nonces.isEmpty else { return [] }
        let queued: [SafeProposal] = try SafeProposalTable(store).proposals(of: safe, nonces: nonces, on: chainID)
        let others: [Hash: KnownSafeTransaction] = try allMessages().filter { hash, known in
            known.transaction.safe == safe && known.transaction.chainID == chainID
                && nonces.contains(known.transaction.nonce) && !queued.contains { $0.hash == hash }
        }
        return queued.map(Self.known) + others.values
    }

    package func message(withHash hash: Hash) throws -> KnownSafeTransaction? { try allMessages()[hash] }

    private static func known(_ proposal: SafeProposal) -> KnownSafeTransaction {
        let own: [Hash] = proposal.executions.flatMap(\.attempts).compactMap(\.hash)
        return KnownSafeTransaction(
            transaction: proposal.transaction,
            signers: proposal.signatures.map(\.owner) + proposal.recoveredSigners,
            isDiscarded: proposal.isDiscarded, likelyExecutions: proposal.inclusion.map { [$0.hash] + own } ?? own)
    }

    private func allMessages() throws -> [Hash: KnownSafeTransaction] {
        if let messages { return messages }
        var found: [Hash: KnownSafeTransaction] = [:]
        for message in try MessageTable(store).allMessages() {
            guard case .typedData(let data) = message.request.payload, let transaction = SafeTransaction(data) else {
                continue
            }
            // Each owner's request for the transaction is a message of its own.
            let other: KnownSafeTransaction? = found[data.signingHash]
            let signer: Address? = message.signature == nil ? nil : message.request.from
            found[data.signingHash] = KnownSafeTransaction(
                transaction: transaction, signers: (other?.signers ?? []) + [signer].compactMap { $0 },
                isDiscarded: message.isDiscarded && other?.isDiscarded != false,
                memo: other?.memo ?? message.request.claims.memo)
        }
        messages = found
        return found
    }
}
