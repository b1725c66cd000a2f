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
            let earlier: [(request: DappRequest, reply: DappReply?)] = try liveRequests(from: site.origin)
            let original: DappRequest? = earlier.map(\.request).first {
                $0.digest == digest && !siblings.contains($0.ticket)
            }
            if let original { return try attachRetry(to: original) }
            guard earlier.count(where: { $0.reply == nil }) < Self.maxWaitingPerSite else {
                throw RPCError.overLimit(
                    "\(Self.maxWaitingPerSite) requests of this site are waiting. Sign or discard some first.")
            }
            let request = DappRequest(
                ticket: try Random.bytes(count: 16).hex, origin: site.origin,
                title: title.map { String(String.UnicodeScalarView($0.unicodeScalars.prefix(Self.maxTitleLength))) },
                chainID: chainID, method: method, digest: digest)
            try propose(request, parameters, from: site, allowing: [])
            return request.ticket
        }
    }

    /// The site's unanswered requests that a retry can join. Those that were refused for good are marked as answered,
    /// since asking again after a rejection is a new request.
    private func liveRequests(from origin: Origin) throws -> [(request: DappRequest, reply: DappReply?)] {
        let table = DappRequestTable(store)
        let unanswered: [(request: DappRequest, reply: DappReply?)] = try table.unanswered(from: origin).map {
            ($0, try DappReply.of($0, in: store))
        }
        try table.markAnswered(unanswered.filter { $0.reply?.isFinalRefusal == true }.map(\.request.ticket))
        return unanswered.filter { $0.reply?.isFinalRefusal != true }
    }

    /// Drafts a request that awaits consent. If it has other dangers by now, it awaits consent again.
    func consent(to ticket: String, allowing codes: Set<Finding.Code>) throws {
        try SiteLocks(store).holding(.drafting, of: requestAwaitingConsent(ticket).request.origin) {
            let (request, parameters) = try requestAwaitingConsent(ticket)
            do {
                guard let site = try SiteTable(store).site(at: request.origin) else {
                    throw RPCError.notAllowed(request.origin)
                }
                try propose(request, parameters, from: site, allowing: codes)
            } catch {
                let refusal: RPCError = bridge.refusal(for: error)
                try end(request, with: refusal)
                throw error as? Failure
                    ?? Failure(.declined, "the site is no longer tied to that wallet", next: "It must ask again")
            }
        }
    }

    func reject(_ ticket: String) throws {
        try SiteLocks(store).holding(.drafting, of: requestAwaitingConsent(ticket).request.origin) {
            try end(requestAwaitingConsent(ticket).request, with: .rejected)
        }
    }

    private func requestAwaitingConsent(_ ticket: String) throws -> (request: DappRequest, parameters: [JSON]) {
        guard let request = try DappRequestTable(store).request(withTicket: ticket),
            let awaitingConsent = request.awaitingConsent
        else {
            throw Failure(.notFound, "that request no longer waits for consent", next: "Nothing was changed")
        }
        return (request, awaitingConsent.parameters)
    }

    private func end(_ request: DappRequest, with refusal: RPCError) throws {
        var request: DappRequest = request
        request.awaitingConsent = nil
        request.refusal = refusal
        try DappRequestTable(store).save(request)
    }

    /// Returns the ticket of the original request, and sends its payment again if that is signed and not mined.
    private func attachRetry(to request: DappRequest) throws -> String {
        bridge.log("\(request.origin) repeats a call of \(request.method.rawValue), and gets the answer to the first.")
        let offered: [Payment] = try request.draft.map(DappRetryRules(store).paymentsToResend) ?? []
        do {
            if !offered.isEmpty { _ = try Broadcaster(bridge.sessions(store).forChain(request.chainID)).send(offered) }
        } catch let failure as Failure where failure.code == .nodeRefused {
            bridge.log(failure.message)
        }
        return request.ticket
    }

    private func signingCall(_ method: SigningMethod, _ parameters: [JSON], from site: Site, on chainID: ChainID) throws
        -> SigningCall
    {
        // The site may have been allowed before its address was added as a Safe.
        try SiteTable(store).refuseSafe(site.account)
        let signingCall = try SigningCall(method, parameters, on: chainID)
        if let sender = signingCall.sender, sender != site.account.address {
            throw RPCError(code: 4100, message: "That is not the address that \(site.origin) is allowed to use.")
        }
        return signingCall
    }

    private func propose(
        _ request: DappRequest, _ parameters: [JSON], from site: Site, allowing codes: Set<Finding.Code>
    )
        throws
    {
        let signingCall: SigningCall = try signingCall(request.method, parameters, from: site, on: request.chainID)
        guard signingCall.digest(from: site.account, on: request.chainID) == request.digest else {
            throw RPCError.notAllowed(site.origin)
        }
        var options: DraftOptions = signingCall.options
        options.allowed = codes
        let outcome = try DraftOutcome(options: options) {
            try draft(signingCall, for: request, from: site.account, options: $0)
        }
        switch outcome {
        case .drafted(let draft):
            let id: String = draft.requests.first?.id.description ?? ""
            bridge.log("\(request.origin) calls \(request.method.rawValue): the draft \(id) waits for the signer.")
        case .awaitingConsent(let review):
            var request: DappRequest = request
            request.awaitingConsent = DappRequest.PendingConsent(parameters: parameters, review: review)
            try DappRequestTable(store).save(request)
            bridge.log("\(request.origin) calls \(request.method.rawValue): a danger waits for consent on the page.")
        }
    }

    /// The draft and the request are stored in one transaction, or a retry could find the one without the other.
    private func draft(
        _ signingCall: SigningCall, for request: DappRequest, from account: Account, options: DraftOptions
    )
        throws -> Draft
    {
        let claims = Claims(origin: request.origin.description, title: request.title)
        let draft: Draft
        switch signingCall.content {
        case .message(let payload):
            draft = try store.database.transaction {
                let draft: Draft = try MessageDrafter(store).draftMessage(
                    payload, from: account, claims: claims, options: options)
                if !options.isDryRun { try attach(draft, to: request) }
                return draft
            }
        case .order(var order):
            if !options.allowed.contains(.mayPayTwice) {
                try DappRetryRules(store).refuseRetryAtNextNonce(
                    of: order.call, unanswered: unansweredDrafts(beside: request))
            }
            order.claims = claims
            let session: ChainSession = try bridge.sessions(store).forChain(request.chainID)
            draft = try PaymentDrafter(session).draft(order, from: account, options: options) { draft in
                try DappRetryRules(store).refuseTakeover(by: draft)
                try attach(draft, to: request)
            }
        }
        if options.isDryRun { try requireShowable(draft) }
        return draft
    }

    /// The drafts of the same site and chain, of whose outcome the site has not heard.
    private func unansweredDrafts(beside request: DappRequest) throws -> [UUID] {
        let unanswered: [DappRequest] = try DappRequestTable(store).unanswered(from: request.origin)
        return unanswered.filter { $0.chainID == request.chainID }.compactMap(\.draft)
    }

    private func attach(_ draft: Draft, to request: DappRequest) throws {
        try requireShowable(draft)
        var request: DappRequest = request
        (request.draft, request.awaitingConsent) = (draft.requests.first?.id, nil)
        try DappRequestTable(store).save(request)
    }

    /// The site must not wait for a request that the wallet's signer cannot be shown.
    private func requireShowable(_ draft: Draft) throws { _ = try DraftDelivery(store).envelope(of: draft.requests) }
}
