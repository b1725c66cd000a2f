import Accounts
import AddressBook
import Alarms
import Books
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Review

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

    /// What the forms offer. `hasMore` tells whether any list was cut at `count`.
    func choices(first count: Int = .max - 1) throws -> JSON {
        let accounts: [Account] = try AccountTable(store).accounts(first: count + 1)
        let contacts: [Contact] = try ContactTable(store).contacts(first: count + 1)
        let currencies: [AssetInfo] = try TokenTable(store).currencies(
            on: NetworkTable(store).network(named: bridge.networkName))
        return [
            "wallets": accounts.prefix(count).map { ["name": $0.label, "address": $0.address] as JSON },
            "contacts": contacts.prefix(count).map(\.name),
            "assets": currencies.prefix(count).map {
                ["symbol": $0.denomination.symbol.escaped, "token": $0.token] as JSON
            },
            "hasMore": max(accounts.count, contacts.count, currencies.count) > count,
        ]
    }

    private func storedState() throws -> JSON {
        let network: Network = try NetworkTable(store).network(named: bridge.networkName)
        let state: JSON = [
            "network": ["name": network.name.escaped, "chainId": network.chainID] as JSON,
            "alarms": try AlarmTable(store).standing().map(\.message.escaped),
            "sites": try SiteTable(store).sites(),
            "held": try DappRequestTable(store).callsAwaitingConsent().map {
                ["ticket": $0.ticket, "origin": $0.origin, "review": $0.awaitingConsent?.review] as JSON
            },
            "waiting": try waiting(),
            "payments": try recentPayments(),
        ]
        return state.merging(try choices(first: Self.maxChoicesPolled))
    }

    /// Asks the node how the payments stand, and for the balances.
    func chain() throws -> JSON {
        let chainID: ChainID = try NetworkTable(store).network(named: bridge.networkName).chainID
        let followed: [Payment] = try PaymentTable(store).outstandingPayments().filter { !$0.isFinal }
        let onSitesChains: [ChainID] = try SiteTable(store).sites().compactMap(\.chainID)
        for (id, payments) in Dictionary(grouping: followed, by: \.chainID)
        where id == chainID || onSitesChains.contains(id) {
            try StatusUpdater(bridge.sessions(store).forChain(id)).refresh(payments)
        }
        let listed: [Account] = try AccountTable(store).accounts(first: Self.maxChoicesPolled)
        let sheet: BalanceSnapshot = try BalanceReader(bridge.sessions(store).forChain(chainID)).balances(of: listed)
        let rows: [JSON] = sheet.balances.map {
            ["wallet": $0.account.label, "amount": $0.currency.denomination.format($0.amount).escaped]
        }
        return ["block": sheet.block, "balances": rows]
    }

    /// What `sync` has read, newest first. Address poisoning is left out, so that nobody copies an address from it.
    func history() throws -> JSON {
        let books = Books(store, on: try NetworkTable(store).network(named: bridge.networkName))
        let rows: [JSON] = try History(books).latestEntries(Self.maxListed).map { entry in
            [
                "wallet": entry.account.label, "time": entry.moment, "direction": entry.direction,
                "amount": entry.signedAmount.escaped, "party": entry.movement.counterparty,
                "notes": entry.notes.map(\.escaped), "hash": entry.movement.hash, "logIndex": entry.movement.logIndex,
            ]
        }
        return ["block": try CursorTable(books).coverage(of: AccountTable(store).all())?.last.number, "entries": rows]
    }

    func review(of reference: String) throws -> JSON {
        let requests: [Request] = try DraftFinder(store).requestsToShow(reference)
        let shown = Set(requests.map(\.id))
        let past: [Payment] = try RelatedPayments(store).payments(bearingOn: requests)
        return try DraftReviewer(store).review(requests, past: past.filter { !shown.contains($0.id) }).forPage(
            adding: [])
    }

    /// A batch waits as one request. `version` changes whenever the request under an id does.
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

    private func recentPayments() throws -> [JSON] {
        let payments: [Payment] = try PaymentTable(store).recentPayments(count: Self.maxListed).filter {
            $0.state != .unsigned
        }
        let summaries: [String] = try DraftReviewer(store).summaries(
            of: payments.map { $0.request(for: $0.attempts[0]) })
        return zip(payments, summaries).map { row($0, summary: $1) }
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

extension BatchReview {
    private static let maxRows: Int = 50

    /// One payment in full, or a row for each of many. The findings are those of all, the gravest first.
    func forPage(adding more: [Finding]) -> JSON {
        let leading: [Review] = nonceGroups.compactMap(\.first).map { reviews[$0] }
        var (summary, lines): (String, [Review.Field]) = ("\(leading.count) payments", [])
        if leading.count == 1 {
            (summary, lines) = leading[0].text
        } else {
            lines = leading.prefix(Self.maxRows).enumerated().map { ("\($0 + 1)", $1.summary) }
            if leading.count > lines.count { lines.append(("And", "\(leading.count - lines.count) more")) }
        }
        if reviews.count > leading.count {
            lines.append(("Signed in advance", pluralized(reviews.count - leading.count, "replacement")))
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
