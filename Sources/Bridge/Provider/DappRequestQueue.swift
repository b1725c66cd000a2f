import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Node
import Payments
import Platform
import Review

/// Turns sites' signing calls into drafts, once each.
struct DappRequestQueue {
    private static let maxWaitingPerSite: Int = 16
    private static let maxTitleLength: Int = 100

    let bridge: Bridge
    let store: Store

    /// Returns the ticket of the call, or of the earlier one that it repeats. `siblings` are the tickets of the calls
    /// that came in one batch with it, of which it cannot be a retry.
    func enqueue(
        _ method: SigningMethod, _ parameters: [JSON], from site: Site, on chainID: ChainID, title: String?,
        beside siblings: [String]
    ) throws -> String {
        let digest: Hash = try signingCall(method, parameters, from: site, on: chainID).digest(
            from: site.account, on: chainID)
        return try SiteLocks(store).holding(.drafting, of: site.origin) {
            let earlier: [(call: DappRequest, outcome: DappReply?)] = try DappRequestTable(store).unansweredCalls(
                from: site.origin
            ).map {
                ($0, try DappReply.of($0, in: store))
            }
            // What came to nothing is not joined: asking again after a rejection is a new request.
            try DappRequestTable(store).markAnswered(
                earlier.filter { $0.outcome?.isFinalRefusal == true }.map(\.call.ticket))
            let twins: [DappRequest] = earlier.filter { $0.call.digest == digest && $0.outcome?.isFinalRefusal != true }
                .map(\.call)
            if let twin = twins.first(where: { !siblings.contains($0.ticket) }) { return try attachRetry(twin) }
            guard earlier.count(where: { $0.outcome == nil }) < Self.maxWaitingPerSite else {
                throw RPCError.overLimit(
                    "\(Self.maxWaitingPerSite) requests of this site are waiting. Sign or discard some first.")
            }
            let call = DappRequest(
                ticket: try Random.bytes(count: 16).hex, origin: site.origin,
                title: title.map { String(String.UnicodeScalarView($0.unicodeScalars.prefix(Self.maxTitleLength))) },
                chainID: chainID, method: method.rawValue, digest: digest)
            try propose(call, parameters, from: site, allowing: [])
            return call.ticket
        }
    }

    /// Drafts a held call. If it has other dangers by now, it is held again.
    func consent(to ticket: String, allowing codes: Set<Finding.Code>) throws {
        try SiteLocks(store).holding(.drafting, of: callAwaitingConsent(ticket).call.origin) {
            let (call, parameters) = try callAwaitingConsent(ticket)
            do {
                guard let site = try SiteTable(store).site(at: call.origin) else {
                    throw RPCError.notAllowed(call.origin)
                }
                try propose(call, parameters, from: site, allowing: codes)
            } catch {
                let refusal: RPCError = bridge.refusal(for: error)
                try end(call, with: refusal)
                throw error as? Failure
                    ?? Failure(.declined, "the site is no longer tied to that wallet", next: "It must ask again")
            }
        }
    }

    func reject(_ ticket: String) throws {
        try SiteLocks(store).holding(.drafting, of: callAwaitingConsent(ticket).call.origin) {
            try end(callAwaitingConsent(ticket).call, with: .rejected)
        }
    }

    private func callAwaitingConsent(_ ticket: String) throws -> (call: DappRequest, parameters: [JSON]) {
        guard let call = try DappRequestTable(store).call(withTicket: ticket),
            let awaitingConsent = call.awaitingConsent
        else {
            throw Failure(.notFound, "that request no longer waits for consent", next: "Nothing was changed")
        }
        return (call, awaitingConsent.parameters)
    }

    private func end(_ call: DappRequest, with refusal: RPCError) throws {
        var call: DappRequest = call
        call.awaitingConsent = nil
        call.refusal = refusal
        try DappRequestTable(store).save(call)
    }

    /// A retry offers the same bytes again, if the node has refused or dropped them.
    private func attachRetry(_ call: DappRequest) throws -> String {
        bridge.log("\(call.origin) repeats a call of \(call.method), and gets the answer to the first.")
        let offered: [Payment] = try PaymentTable(store).payments(withIDs: call.draft.map { [$0] } ?? []).filter {
            $0.isOpen && $0.current != nil
        }
        do {
            if !offered.isEmpty { _ = try Broadcaster(bridge.sessions(store).forChain(call.chainID)).send(offered) }
        } catch let failure as Failure where failure.code == .nodeRefused {
            bridge.log(failure.message)
        }
        return call.ticket
    }

    private func signingCall(_ method: SigningMethod, _ parameters: [JSON], from site: Site, on chainID: ChainID) throws
        -> SigningCall
    {
        let signingCall = try SigningCall(method, parameters, on: chainID)
        guard signingCall.sender ?? site.account.address == site.account.address else {
            throw RPCError(code: 4100, message: "That is not the address that \(site.origin) is allowed to use.")
        }
        return signingCall
    }

    private func propose(_ call: DappRequest, _ parameters: [JSON], from site: Site, allowing codes: Set<Finding.Code>)
        throws
    {
        guard let method = SigningMethod(rawValue: call.method) else { throw RPCError.unsupported(call.method) }
        let signingCall: SigningCall = try signingCall(method, parameters, from: site, on: call.chainID)
        guard signingCall.digest(from: site.account, on: call.chainID) == call.digest else {
            throw RPCError.notAllowed(site.origin)
        }
        var options: DraftOptions = signingCall.options
        options.allowed = codes
        switch try DraftOutcome(
            options: options, draft: { try draft(signingCall, for: call, from: site.account, options: $0) })
        {
        case .drafted(let draft):
            let id: String = draft.requests.first?.id.description ?? ""
            bridge.log("\(call.origin) calls \(call.method): the draft \(id) waits for the signer.")
        case .awaitingConsent(let review):
            var call: DappRequest = call
            call.awaitingConsent = (parameters, review)
            try DappRequestTable(store).save(call)
            bridge.log("\(call.origin) calls \(call.method): a danger waits for consent on the page.")
        }
    }

    /// The draft and the call are stored in one transaction, or a retry could find the one without the other.
    private func draft(_ signingCall: SigningCall, for call: DappRequest, from account: Account, options: DraftOptions)
        throws
        -> Draft
    {
        let claims = Claims(origin: call.origin.description, title: call.title)
        let draft: Draft
        switch signingCall.content {
        case .message(let payload):
            draft = try store.database.transaction {
                let draft: Draft = try MessageDrafter(store).draftMessage(
                    payload, from: account, claims: claims, options: options)
                if !options.isDryRun { try attach(draft, to: call) }
                return draft
            }
        case .order(var order):
            if !options.allowed.contains(.mayPayTwice) { try refuseRetryAtNextNonce(of: order, by: call) }
            order.claims = claims
            let session: ChainSession = try bridge.sessions(store).forChain(call.chainID)
            draft = try PaymentDrafter(session).draft(order, from: account, options: options) { draft in
                try refuseTakeover(by: draft)
                try attach(draft, to: call)
            }
        }
        if options.isDryRun { try requireShowable(draft) }
        return draft
    }

    private func attach(_ draft: Draft, to call: DappRequest) throws {
        try requireShowable(draft)
        var call: DappRequest = call
        (call.draft, call.awaitingConsent) = (draft.requests.first?.id, nil)
        try DappRequestTable(store).save(call)
    }

    /// The site must not wait for a request that the wallet's signer cannot be shown.
    private func requireShowable(_ draft: Draft) throws { _ = try DraftDelivery(store).envelope(of: draft.requests) }

    /// A script that asks the node for its nonce names the next one when it is run again.
    private func refuseRetryAtNextNonce(of order: Order, by call: DappRequest) throws {
        let unheard: [UUID] = try DappRequestTable(store).unansweredCalls(from: call.origin).filter {
            $0.chainID == call.chainID
        }
        .compactMap(\.draft)
        let twin: Payment? = try PaymentTable(store).payments(withIDs: unheard).first {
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
        guard try PaymentTable(store).payments(withIDs: draft.stored.payments.map(\.id)).first?.fate == .unsigned else {
            throw Failure(
                .exists, "this very transaction has been drafted before", next: "Change its nonce or its fees")
        }
    }
}
