import Accounts
import AddressBook
import Alarms
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Review
import Watcher

/// What the page shows. Amounts are formatted here and outside text is escaped here, as for a terminal.
struct PageView {
    private static let maxListed: Int = 20
    /// The poll holds this many wallets, contacts and assets. The page asks for the rest when it needs them.
    private static let maxChoicesPolled: Int = 50

    let bridge: Bridge
    let store: Store

    /// The page asks every second, so no node is dialled and no list grows with the home.
    func state() throws -> JSON {
        for origin in bridge.connectionRequests.all where try SiteTable(store).site(at: origin) != nil {
            bridge.connectionRequests.remove(origin)
        }
        let chainRequests: [JSON] = bridge.chainRequests.all.map { ["origin": $0.origin, "chainId": $0.chainID] }
        return try bridge.stateCache.state(orRead: storedState)
            .merging(["knocks": bridge.connectionRequests.all, "chainRequests": chainRequests])
    }

    /// The wallets, contacts and assets that the forms offer. `hasMore` tells whether any list was cut at `count`.
    func choices(first count: Int = .max - 1) throws -> JSON {
        let accounts: [Account] = try AccountTable(store).accounts(first: count + 1)
        let contacts: [Contact] = try ContactTable(store).contacts(first: count + 1)
        let assets: [AssetInfo] = try TokenTable(store).currencies(
            on: NetworkTable(store).network(named: bridge.networkName))
        let safes = Set(try SafeTable(store).all().map(\.address))
        return [
            "wallets": accounts.prefix(count).map {
                ["name": $0.label, "address": $0.address, "isSafe": safes.contains($0.address)] as JSON
            },
            "contacts": contacts.prefix(count).map(\.name),
            "assets": assets.prefix(count).map {
                ["symbol": $0.denomination.symbol.escaped, "token": $0.id] as JSON
            },
            "hasMore": max(accounts.count, contacts.count, assets.count) > count,
        ]
    }

    private func storedState() throws -> JSON {
        let network: Network = try NetworkTable(store).network(named: bridge.networkName)
        let latest: [Payment] = try PaymentTable(store).recentPayments(count: Self.maxListed)
        let single: [Payment] = try PaymentTable(store).recentPayments(outsideBatches: Self.maxListed)
        let rows: [UUID: JSON] = try rows(of: latest + single, on: network)
        let isCut: Bool = try PaymentTable(store).hasMore(outsideBatchesThan: Self.maxListed)
        let state: JSON = [
            "network": ["name": network.name.escaped, "chainId": network.chainID] as JSON,
            "alarms": try AlarmTable(store).standing().map(\.message.escaped),
            "sites": try SiteTable(store).sites(),
            "held": try DappRequestTable(store).awaitingConsent().map {
                ["ticket": $0.ticket, "origin": $0.origin, "review": $0.awaitingConsent?.review] as JSON
            },
            "waiting": try waiting(),
            "payments": latest.compactMap { rows[$0.id] },
            "singlePayments": single.compactMap { rows[$0.id] }, "hasOlderPayments": isCut,
            "safes": try SafeQueueView(store: store, network: network).safes(),
            "safeCount": try SafeTable(store).safes(on: network.chainID).count,
        ]
        return state.merging(try choices(first: Self.maxChoicesPolled)).merging(
            try PayoutView(store: store).recentBatches())
    }

    /// Asks the node how the payments and the Safes' transactions stand, and for the balances.
    func chain() throws -> JSON {
        let chainID: ChainID = try NetworkTable(store).network(named: bridge.networkName).chainID
        let sitesChainIDs: [ChainID] = try SiteTable(store).sites().compactMap(\.chainID)
        for id in ([chainID] + sitesChainIDs).distinct {
            let payments: [Payment] = try Overview.paymentsToRefresh(on: id, includingDiscarded: false, in: store)
            if !payments.isEmpty { try StatusUpdater(bridge.sessions(store).forChain(id)).refresh(payments) }
        }
        // These come second, or an execution could be seen as mined while its Safe transaction still seems open.
        try bridge.sessions(store).refresh(SafeProposalTable(store).unfinishedProposals(on: chainID))
        return try BooksView(bridge: bridge, store: store).balances(first: Self.maxChoicesPolled, on: chainID)
    }

    func history() throws -> JSON { try BooksView(bridge: bridge, store: store).history(latest: Self.maxListed) }

    func review(of requests: [Request]) throws -> JSON {
        let shown = Set(requests.map(\.id))
        let past: [Payment] = try RelatedPayments(store).payments(bearingOn: requests)
        let others: [Payment] = past.filter { !shown.contains($0.id) }
        return try DraftReviewer(store).review(requests, past: others).briefCard().json
    }

    /// The drafts that wait for the signer. A batch waits as one request.
    /// `version` changes whenever the request under an id does.
    private func waiting() throws -> [JSON] {
        let drafts: Selection = try DraftFinder(store).unsignedDrafts()
        let payments: [JSON] = drafts.payments.filter { $0.batch == nil }.map {
            [
                "id": $0.id, "version": "\($0.attempts.count) \($0.claims.origin ?? "")", "origin": $0.claims.origin,
                "isSignOnly": $0.isSignOnly,
            ]
        }
        let batches: [JSON] = drafts.payments.compactMap(\.batch).distinct.map { batch in
            let ids: Bytes = drafts.payments.filter { $0.batch == batch }.flatMap { $0.attempts.flatMap(\.id.bytes) }
            return ["id": batch, "version": Hash(keccak: ids), "batch": batch.escaped]
        }
        let messages: [JSON] = drafts.messages.map(\.request).map {
            ["id": $0.id, "version": $0.claims.origin ?? "", "origin": $0.claims.origin]
        }
        return payments + batches + messages
    }

    /// Each payment's row by its id. One that waits for the signer has none, and one that is listed twice is reviewed
    /// once.
    private func rows(of listed: [Payment], on network: Network) throws -> [UUID: JSON] {
        var seen: Set<UUID> = []
        let payments: [Payment] = listed.filter { $0.state != .unsigned && seen.insert($0.id).inserted }
        var summaries: [UUID: String] = try SafeQueueView(store: store, network: network).summaries(
            ofExecutionsAmong: payments)
        let others: [Payment] = payments.filter { summaries[$0.id] == nil }
        let reviewed: [String] = try DraftReviewer(store).summaries(of: others.map { $0.request(for: $0.attempts[0]) })
        for (payment, summary) in zip(others, reviewed) { summaries[payment.id] = summary }
        return Dictionary(keepingFirst: payments.map { ($0.id, row($0, summary: summaries[$0.id] ?? "")) })
    }

    private func row(_ payment: Payment, summary: String) -> JSON {
        [
            "id": payment.id, "summary": summary.escaped, "state": payment.state.rawValue,
            "chainId": payment.chainID, "hash": payment.hash, "block": payment.inclusion?.block,
            "origin": payment.claims.origin,
            "memo": payment.claims.memo?.escaped, "isSignOnly": payment.isSignOnly,
            "isUnsent": payment.isUnsent && !payment.isDiscarded,
        ]
    }
}
