import Accounts
import AddressBook
import Codecs
import Database
import Envelope
import Ethereum
import Review

/// Reviews requests with the watcher's contacts, accounts and earlier payments.
package struct DraftReviewer: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The review that the signer will show, as far as the watcher can foresee it.
    package func review(
        _ requests: [Request], past: [Payment] = [], alsoKnowing others: [PastRequest] = [],
        nextNonces: [Address: UInt64] = [:]
    ) throws
        -> BatchReview
    {
        var knowledge: ReviewContext = try knowledge(for: requests)
        knowledge.past =
            try past.filter { $0.state != .discarded && !$0.failedOrReplaced }.map(PastRequest.init)
            + PayeeTable(store).payees(
                resembling: requests.compactMap { $0.payload.transaction.flatMap { Transfer($0.call) }?.recipient })
            + others
        knowledge.nextNonces = nextNonces
        return try BatchReview(requests, knowing: knowledge)
    }

    /// What the requests pay or allow, each as a transfer. Only a review can tell that of a contract call.
    func outflows(of requests: [Request]) throws -> [Transfer] {
        let calls: [Request] = requests.filter { $0.plainTransfer == nil }
        let reviews: [Review] = calls.isEmpty ? [] : try BatchReview(calls, knowing: knowledge(for: calls)).reviews
        return requests.compactMap(\.plainTransfer)
            + reviews.flatMap(\.outflows).compactMap { outflow in
                outflow.party.map { Transfer(recipient: $0, asset: outflow.asset.id, amount: outflow.amount) }
            }
    }

    private func knowledge(for requests: [Request]) throws -> ReviewContext {
        let (contacts, accounts) = try names(for: requests)
        return try context(for: requests, contacts: contacts, accounts: accounts)
    }

    /// A Safe is our own only on its chain, so it does not stand among the accounts.
    func context(for requests: [Request], contacts: [Contact], accounts: [Account]) throws -> ReviewContext {
        let safes: [Safe] = try SafeTable(store).all()
        let keys: [Account] = accounts.filter { account in !safes.contains { $0.address == account.address } }
        return ReviewContext(
            contacts: contacts, narrowedTo: requests,
            ownAddresses: Dictionary(keepingFirst: keys.map { ($0.address, $0.label) }),
            tokens: try requests.compactMap(\.payload.chainID).distinct.flatMap(TokenTable(store).addedTokens),
            chains: try NetworkTable(store).ownNetworks().map {
                Chain(id: $0.chainID, title: $0.name, symbol: $0.symbol)
            },
            safes: safes.map {
                KnownSafe(
                    name: $0.name, chainID: $0.chainID, address: $0.address, isOwn: true, owners: $0.state?.owners ?? []
                )
            })
    }

    /// A plain transfer shows only three addresses, so only names that are or resemble those are read. Any other
    /// request may show any address.
    private func names(for requests: [Request]) throws -> (contacts: [Contact], accounts: [Account]) {
        let transfers: [Transfer] = requests.compactMap(\.plainTransfer)
        guard transfers.count == requests.count else {
            return (try ContactTable(store).contacts(), try AccountTable(store).all())
        }
        let shown: [Address] =
            requests.compactMap(\.from) + transfers.map(\.recipient) + transfers.compactMap(\.asset.contract)
        return (
            try ContactTable(store).contacts(resembling: shown), try AccountTable(store).accounts(resembling: shown)
        )
    }
}

extension Request {
    fileprivate var plainTransfer: Transfer? {
        guard let transaction = payload.transaction else { return nil }
        return transaction.authorizations.isEmpty && transaction.accessList.isEmpty ? Transfer(transaction.call) : nil
    }
}

extension PastRequest {
    fileprivate init(_ payment: Payment) {
        self.init(
            from: payment.sender, chainID: payment.chainID, nonce: payment.nonce,
            signingHash: payment.transaction.signingHash,
            intent: payment.transaction.intent, isCancel: payment.transaction.call == Call(to: payment.sender),
            transfers: payment.transfer.map { [$0] } ?? [], reference: payment.claims.reference)
    }
}
