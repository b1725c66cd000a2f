import Codecs
import Envelope
import Ethereum
import Failures
import Node
import Platform
import Review
import Watcher

/// Turns sites' signing calls into drafts, once each.
struct Desk {
    private static let mostWaitingPerSite: Int = 16
    private static let longestTitle: Int = 100

    let bridge: Bridge
    let store: Store

    /// Returns the ticket of the call, or of the earlier one that it repeats. `siblings` are the tickets of the calls
    /// that came in one batch with it, of which it cannot be a retry.
    func file(
        _ method: SigningMethod, _ parameters: [JSON], from site: Site, on chainID: UInt64, title: String?,
        beside siblings: [String]
    ) throws -> String {
        let digest: Hash = try errand(method, parameters, from: site, on: chainID).digest(
            from: site.account, on: chainID)
        return try store.holding(.drafting, of: site.origin) {
            let earlier: [(call: SiteCall, outcome: Outcome?)] = try store.unansweredCalls(from: site.origin).map {
                ($0, try Outcome.of($0, in: store))
            }
            // What came to nothing is not joined: asking again after a rejection is a new request.
            try store.markAnswered(earlier.filter { $0.outcome?.isFinalRefusal == true }.map(\.call.ticket))
            let twins: [SiteCall] = earlier.filter { $0.call.digest == digest && $0.outcome?.isFinalRefusal != true }
                .map(\.call)
            if let twin = twins.first(where: { !siblings.contains($0.ticket) }) { return try join(twin) }
            guard earlier.count(where: { $0.outcome == nil }) < Self.mostWaitingPerSite else {
                throw Refusal.overLimit(
                    "\(Self.mostWaitingPerSite) requests of this site are waiting. Sign or discard some first.")
            }
            let call = SiteCall(
                ticket: try Random.bytes(count: 16).hex, origin: site.origin,
                title: title.map { String(String.UnicodeScalarView($0.unicodeScalars.prefix(Self.longestTitle))) },
                chainID: chainID, method: method.rawValue, digest: digest)
            try propose(call, parameters, from: site, allowing: [])
            return call.ticket
        }
    }

    /// Drafts a held call. If it has other dangers by now, it is held again.
    func consent(to ticket: String, allowing codes: Set<Finding.Code>) throws {
        try store.holding(.drafting, of: heldCall(ticket).call.origin) {
            let (call, parameters) = try heldCall(ticket)
            do {
                guard let site = try store.site(at: call.origin) else { throw Refusal.notAllowed(call.origin) }
                try propose(call, parameters, from: site, allowing: codes)
            } catch {
                let refusal: Refusal = bridge.refusal(for: error)
                try end(call, with: refusal)
                throw error as? Failure
                    ?? Failure(.declined, "the site is no longer tied to that wallet", next: "It must ask again")
            }
        }
    }

    func reject(_ ticket: String) throws {
        try store.holding(.drafting, of: heldCall(ticket).call.origin) {
            try end(heldCall(ticket).call, with: .rejected)
        }
    }

    private func heldCall(_ ticket: String) throws -> (call: SiteCall, parameters: [JSON]) {
        guard let call = try store.call(withTicket: ticket), let held = call.held else {
            throw Failure(.notFound, "that request no longer waits for consent", next: "Nothing was changed")
        }
        return (call, held.parameters)
    }

    private func end(_ call: SiteCall, with refusal: Refusal) throws {
        var call: SiteCall = call
        call.held = nil
        call.refusal = refusal
        try store.save(call)
    }

    /// A retry offers the same bytes again, if the node has refused or dropped them.
    private func join(_ call: SiteCall) throws -> String {
        bridge.log("\(call.origin) repeats a call of \(call.method), and gets the answer to the first.")
        let offered: [Payment] = try store.payments(withIDs: call.draft.map { [$0] } ?? []).filter {
            $0.isOpen && $0.current != nil
        }
        do {
            if !offered.isEmpty { _ = try bridge.watcher(store, forChain: call.chainID).send(offered) }
        } catch let failure as Failure where failure.code == .nodeRefused {
            bridge.log(failure.message)
        }
        return call.ticket
    }

    private func errand(_ method: SigningMethod, _ parameters: [JSON], from site: Site, on chainID: UInt64) throws
        -> Errand
    {
        let errand = try Errand(method, parameters, on: chainID)
        guard errand.sender ?? site.account.address == site.account.address else {
            throw Refusal(code: 4100, message: "That is not the address that \(site.origin) is allowed to use.")
        }
        return errand
    }

    private func propose(_ call: SiteCall, _ parameters: [JSON], from site: Site, allowing codes: Set<Finding.Code>)
        throws
    {
        guard let method = SigningMethod(rawValue: call.method) else { throw Refusal.unsupported(call.method) }
        let errand: Errand = try errand(method, parameters, from: site, on: call.chainID)
        guard errand.digest(from: site.account, on: call.chainID) == call.digest else {
            throw Refusal.notAllowed(site.origin)
        }
        var options: DraftOptions = errand.options
        options.allowed = codes
        switch try Proposal(options: options, draft: { try draft(errand, for: call, from: site.account, options: $0) })
        {
        case .drafted(let draft):
            let id: String = draft.requests.first?.id.description ?? ""
            bridge.log("\(call.origin) calls \(call.method): the draft \(id) waits for the signer.")
        case .held(let review):
            var call: SiteCall = call
            call.held = (parameters, review)
            try store.save(call)
            bridge.log("\(call.origin) calls \(call.method): a danger waits for consent on the page.")
        }
    }

    /// The draft and the call are stored in one transaction, or a retry could find the one without the other.
    private func draft(_ errand: Errand, for call: SiteCall, from account: Account, options: DraftOptions) throws
        -> Draft
    {
        let claims = Claims(origin: call.origin.description, title: call.title)
        let draft: Draft
        switch errand.content {
        case .message(let payload):
            draft = try store.database.transaction {
                let draft: Draft = try store.draftMessage(payload, from: account, claims: claims, options: options)
                if !options.isDryRun { try attach(draft, to: call) }
                return draft
            }
        case .order(var order):
            if !options.allowed.contains(.mayPayTwice) { try refuseRetryAtNextNonce(of: order, by: call) }
            order.claims = claims
            let watcher: Watcher = try bridge.watcher(store, forChain: call.chainID)
            draft = try watcher.draft(order, from: account, options: options) { draft in
                try refuseTakeover(by: draft)
                try attach(draft, to: call)
            }
        }
        if options.isDryRun { try requireShowable(draft) }
        return draft
    }

    private func attach(_ draft: Draft, to call: SiteCall) throws {
        try requireShowable(draft)
        var call: SiteCall = call
        (call.draft, call.held) = (draft.requests.first?.id, nil)
        try store.save(call)
    }

    /// The site must not wait for a request that the wallet's signer cannot be shown.
    private func requireShowable(_ draft: Draft) throws { _ = try store.envelope(of: draft.requests) }

    /// A script that asks the node for its nonce names the next one when it is run again.
    private func refuseRetryAtNextNonce(of order: Order, by call: SiteCall) throws {
        let unheard: [UUID] = try store.unansweredCalls(from: call.origin).filter { $0.chainID == call.chainID }
            .compactMap(\.draft)
        let twin: Payment? = try store.payments(withIDs: unheard).first {
            $0.transaction.call == order.call && [.pending, .confirmed, .unknown].contains($0.fate)
        }
        guard let twin else { return }
        throw Failure(
            .mayPayTwice,
            "may-pay-twice: the same payment, \(twin.id), has been sent with nonce \(twin.nonce), "
                + "and the site has not heard of that",
            next: "Reject this, unless it is meant as a second payment")
    }

    /// A site can arrive at a transaction that is stored already. It must not get that payment, nor bring back a
    /// signature that the person has discarded.
    private func refuseTakeover(by draft: Draft) throws {
        guard try store.payments(withIDs: draft.stored.payments.map(\.id)).first?.fate == .unsigned else {
            throw Failure(
                .exists, "this very transaction has been drafted before", next: "Change its nonce or its fees")
        }
    }
}
