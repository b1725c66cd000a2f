import Accounts
import Codecs
import Database
import Envelope

/// Prepares a draft to cross the gap, and takes back one that could not.
package struct DraftDelivery: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// Frees the nonces of a draft that could not be delivered. It is discarded rather than deleted, since part of
    /// the delivery may have happened.
    package func withdraw(_ draft: Draft) throws {
        try store.exclusively {
            let payments: [Payment] = try PaymentTable(store).payments(withIDs: draft.stored.payments.map(\.id)).filter
            {
                $0.status == .unsigned
            }
            let proposals: [SafeProposal] = try SafeProposalTable(store).proposals(
                withHashes: draft.stored.safeTransactions.map(\.hash))
            try Discarder(store).markDiscarded(
                Selection(
                    payments: payments, messages: draft.stored.messages, safeTransactions: proposals.filter(\.isOpen)))
        }
    }

    /// The envelope is ERC-4527 where the senders' wallets belong to another maker's signer, which reads only that.
    package func envelope(of requests: [Request]) throws -> Envelope {
        let devices: [String] = try requests.compactMap(\.from).distinct.flatMap(AccountTable(store).accounts(at:))
            .compactMap(\.device)
        let isForeign: Bool = !devices.isEmpty && !devices.contains(Pairing.ourDevice)
        return isForeign ? try .erc4527(requests) : .requests(requests)
    }

}
