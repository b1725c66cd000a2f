import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Reports
import Transport
import Watcher

/// Serves the page's calls. `Bridge` has checked that the request carries the page's secret.
struct PageRoute {
    static let maxUploadMiB: Int = 16
    private static let maxAnimatedBytes: Int = 100_000

    let bridge: Bridge
    let store: Store
    let request: HTTPRequest

    func respond(to path: String) throws -> HTTPResponse {
        let view = PageView(bridge: bridge, store: store)
        switch path {
        case "/page/state": return HTTPResponse(try view.state())
        case "/page/choices": return HTTPResponse(try view.choices())
        case "/page/chain": return HTTPResponse(try view.chain())
        case "/page/history": return HTTPResponse(try view.history())
        case "/page/review": return HTTPResponse(try review(fields(), in: view))
        case "/page/request": return try requestFile(fields())
        case "/page/send": return HTTPResponse(try drafter().payment())
        case "/page/payroll-check": return HTTPResponse(try upload(to: bridge.sessions(store)).payrollPreview())
        case "/page/payroll": return HTTPResponse(try payroll())
        case "/page/batch": return HTTPResponse(try PayoutView(store: store).rows(ofBatch: fields().required("id")))
        case "/page/search": return HTTPResponse(try PayoutView(store: store).rows(matching: fields().required("text")))
        case "/page/receipt": return try receipt(fields())
        case "/page/safe-execute": return HTTPResponse(try drafter().safeExecution())
        case "/page/safe-reject": return HTTPResponse(try drafter().safeRejection())
        case "/page/safe-share": return try sharedFile(fields())
        case "/page/scan": return HTTPResponse(try scan(request.body(atMostMiB: Self.maxUploadMiB)))
        case "/page/answer": return HTTPResponse(try acceptResponses(request.body(atMostMiB: Self.maxUploadMiB)))
        default: return try act(path, fields()) ? HTTPResponse([:]) : .notFound
        }
    }

    private func fields() throws -> JSON { try JSON(parsing: request.body(atMostMiB: 1)) }
    private func drafter() throws -> PageDrafter { PageDrafter(sessions: bridge.sessions(store), fields: try fields()) }

    private func upload(to sessions: Sessions) throws -> PageDrafter {
        PageDrafter(sessions: sessions, fields: try JSON(parsing: request.body(atMostMiB: Self.maxUploadMiB)))
    }

    /// A rerun's warnings say which rows were left out, so the page shows them.
    private func payroll() throws -> JSON {
        var warnings: [String] = []
        let reply: JSON = try upload(to: bridge.sessions(store) { warnings.append($0.escaped) }).payroll()
        return reply.merging(["warnings": warnings.distinct])
    }

    /// Runs an action that has no result. Returns false if `path` names none.
    private func act(_ path: String, _ fields: JSON) throws -> Bool {
        let queue = DappRequestQueue(bridge: bridge, store: store)
        switch path {
        case "/page/allow":
            try SiteTable(store).allow(
                fields.required("origin"), toSee: AccountTable(store).account(fields.required("wallet")))
            bridge.connectionRequests.remove(try fields.required("origin"))
        case "/page/turn-away": bridge.connectionRequests.remove(try fields.required("origin"))
        case "/page/reject-chain": bridge.chainRequests[try fields.required("origin")] = nil
        case "/page/disconnect": try SiteTable(store).removeSite(at: fields.required("origin"))
        case "/page/consent": try queue.consent(to: fields.required("ticket"), allowing: fields.allowedFindings())
        case "/page/reject": try queue.reject(fields.required("ticket"))
        case "/page/resend":
            let payments: [Payment] = try DraftFinder(store).select(fields.required("id")).payments
            try payments.requireSignatureToResend()
            try broadcast(payments)
        case "/page/discard":
            try bridge.sessions(store).discard(fields.required("id"))
        default: return false
        }
        return true
    }

    private func review(_ fields: JSON, in view: PageView) throws -> JSON {
        try view.review(of: DraftFinder(store).requestsToShow(fields.required("id"), for: fields.optional("owner")))
    }

    private func receipt(_ fields: JSON) throws -> HTTPResponse {
        let receipt = try PaymentReceipt(
            for: fields.required("id"), currency: bridge.currency, in: bridge.sessions(store))
        return HTTPResponse(type: "text/html; charset=utf-8", body: Bytes(receipt.html.utf8))
    }

    private func sharedFile(_ fields: JSON) throws -> HTTPResponse {
        let file = try SharedSafeTransactions(DraftFinder(store).safeTransactions(fields.required("id")))
        return HTTPResponse(type: "application/json", body: file.json.pretty)
    }

    private func requestFile(_ fields: JSON) throws -> HTTPResponse {
        let envelope: Envelope = try DraftDelivery(store).envelope(
            of: bridge.sessions(store).requestsToShow(fields.required("id"), for: fields.optional("owner")))
        if try fields.optional("form") == "json" {
            return HTTPResponse(type: "application/json", body: try envelope.json().pretty)
        }
        let size: Int = try envelope.urs().map(\.message.count).reduce(0, +)
        guard size <= Self.maxAnimatedBytes else {
            throw Failure(.limit, "this request would take minutes to scan", next: "Save it as a file")
        }
        return HTTPResponse(type: "image/gif", body: try FileForm.gif.content(of: envelope, animation: Animation()))
    }

    /// Reads the codes in one frame of the camera. The page gathers them, and offers all whenever one is new.
    private func scan(_ picture: Bytes) throws -> JSON {
        guard let format = PictureFormat(of: picture) else { throw Failure.malformed("a picture was expected") }
        return ["codes": try format.codes(in: picture).map { String(decoding: $0, as: UTF8.self) }]
    }

    private func acceptResponses(_ content: Bytes) throws -> JSON {
        let responses: [Response] = try Inbox.read(.response, content: content).flatMap(\.responses)
        let acceptance: Acceptance = try bridge.sessions(store).accept(responses) { _ in
            throw Failure(
                .noDraft, "this answers no draft of this watcher",
                next: "Give the answer to a request that is shown here")
        }
        let payments: [Payment] = acceptance.payments
        guard acceptance.hasNewSignatures || payments.contains(where: \.isOnItsWay) else {
            throw Failure(.alreadySent, "this answer was taken before", next: "Give the answer to a request that waits")
        }
        try broadcast(payments)
        let signedOnly: Int = payments.count { $0.isSignOnly && $0.current?.isCancel != true }
        // A Safe transaction that a site had signed is among the messages too.
        let ownersOnly: Int = acceptance.safeTransactions.count { proposal in
            !acceptance.messages.contains { $0.request.signingHash == proposal.hash }
        }
        let counts: JSON = [
            "sent": payments.count - signedOnly, "signed": acceptance.messages.count + ownersOnly + signedOnly,
        ]
        let safeCount: Int = acceptance.safeTransactions.count
        return safeCount == 0 ? counts : counts.merging(["safeTransactions": safeCount])
    }

    private func broadcast(_ payments: [Payment]) throws {
        try bridge.sessions(store).onEachChain(of: payments) { try Broadcaster($0).send($1) }
    }
}
