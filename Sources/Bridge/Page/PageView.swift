import Codecs
import Envelope
import Ethereum
import Failures
import Review
import Watcher

/// What the page shows. Amounts are formatted here and outside text is escaped here, as for a terminal.
struct PageView {
    private static let mostListed: Int = 20

    let bridge: Bridge
    let store: Store

    /// All that the store knows. The page asks every second, so no node is dialled.
    func state() throws -> JSON {
        let network: Network = try store.network(named: bridge.networkName)
        let sites: [Site] = try store.sites()
        for site in sites { bridge.knocks.remove(site.origin) }
        return [
            "network": ["name": network.name.escaped, "chainId": network.chainID] as JSON,
            "wallets": try store.accounts(nil).map { ["name": $0.label, "address": $0.address] as JSON },
            "contacts": try store.contacts().map(\.name),
            "assets": try store.currencies(on: network).map {
                ["symbol": $0.denomination.symbol.escaped, "token": $0.token] as JSON
            },
            "alarms": try store.alarms().map(\.message.escaped),
            "sites": sites,
            "knocks": bridge.knocks.all,
            "held": try store.heldCalls().map {
                ["ticket": $0.ticket, "origin": $0.origin, "review": $0.held?.review] as JSON
            },
            "waiting": try waiting(),
            "payments": try store.recentPayments(count: Self.mostListed).filter { $0.state != .unsigned }.map(row),
        ]
    }

    /// Asks the node how the payments stand, and for the balances.
    func chain() throws -> JSON {
        let chainID: UInt64 = try store.network(named: bridge.networkName).chainID
        let followed: [Payment] = try store.outstandingPayments().filter { !$0.isFinal }
        let onSitesChains: [UInt64] = try store.sites().compactMap(\.chainID)
        for (id, payments) in Dictionary(grouping: followed, by: \.chainID)
        where id == chainID || onSitesChains.contains(id) {
            try bridge.watcher(store, forChain: id).refresh(payments)
        }
        let sheet: BalanceSheet = try bridge.watcher(store, forChain: chainID).balances(of: store.accounts(nil))
        let rows: [JSON] = sheet.balances.map {
            ["wallet": $0.account.label, "amount": $0.currency.denomination.format($0.amount).escaped]
        }
        return ["block": sheet.block, "balances": rows]
    }

    /// What `sync` has read, newest first. Address poisoning is left out, so that nobody copies an address from it.
    func history() throws -> JSON {
        let books = Books(store, on: try store.network(named: bridge.networkName))
        let rows: [JSON] = try books.latestEntries(Self.mostListed).map { entry in
            [
                "wallet": entry.account.label, "time": entry.moment, "direction": entry.direction,
                "amount": entry.signedAmount.escaped, "party": entry.movement.counterparty,
                "notes": entry.notes.map(\.escaped), "hash": entry.movement.hash, "logIndex": entry.movement.logIndex,
            ]
        }
        return ["block": try books.coverage(of: store.accounts(nil))?.last.number, "entries": rows]
    }

    func review(of reference: String) throws -> JSON {
        let requests: [Request] = try store.requestsToShow(reference)
        let shown = Set(requests.map(\.id))
        let past: [Payment] = try requests.compactMap(\.payload.chainID).distinct.flatMap(store.payments(on:))
        return try store.review(requests, past: past.filter { !shown.contains($0.id) }).forPage(adding: [])
    }

    /// A batch waits as one request. `version` changes whenever the request under an id does.
    private func waiting() throws -> [JSON] {
        let drafts: Selection = try store.unsignedDrafts()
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

    private func row(_ payment: Payment) throws -> JSON {
        let review: BatchReview = try store.review(Array(payment.requests.prefix(1)))
        return [
            "id": payment.id, "summary": review.reviews.first?.summary.escaped, "state": payment.state.rawValue,
            "chainId": payment.chainID, "hash": payment.hash, "block": payment.landing?.block,
            "origin": payment.claims.origin,
            "memo": payment.claims.memo?.escaped, "isSignOnly": payment.isSignOnly,
            "isUnsent": payment.isUnsent && !payment.isDiscarded,
        ]
    }
}

extension BatchReview {
    private static let mostRows: Int = 50

    /// One payment in full, or a row for each of many. The findings are those of all, the gravest first.
    func forPage(adding more: [Finding]) -> JSON {
        let leading: [Review] = payments.compactMap(\.first).map { reviews[$0] }
        var (summary, lines): (String, [Review.Field]) = ("\(leading.count) payments", [])
        if leading.count == 1 {
            (summary, lines) = leading[0].text
        } else {
            lines = leading.prefix(Self.mostRows).enumerated().map { ("\($0 + 1)", $1.summary) }
            if leading.count > lines.count { lines.append(("And", "\(leading.count - lines.count) more")) }
        }
        if reviews.count > leading.count {
            lines.append(("Signed in advance", counted(reviews.count - leading.count, "replacement")))
        }
        return [
            "summary": summary.escaped,
            "lines": lines.map { ["label": $0.label.escaped, "value": $0.value.escaped] as JSON },
            "findings": (more + findings).sorted { $0.severity > $1.severity }.map {
                Finding(code: $0.code, severity: $0.severity, message: $0.message.escaped)
            },
        ]
    }
}
