import Codecs
import Ethereum
import Failures
import Node
import Watcher

/// The extension's way in. A browser stops an extension's worker that waits, so nothing here does: a call that takes
/// time gets a ticket, which the extension asks after.
struct RelayRoute {
    /// Stands for the site's request to connect.
    private static let knockTicket: String = "connect"

    let bridge: Bridge
    let store: Store
    let request: HTTPRequest

    func serve() throws {
        guard try request.has(store.extensionKey(), inHeader: "Coldpair-Key") else {
            return try request.refuse(
                "this extension was not written for this watcher", next: "Run `coldpair-watch extension DIR` again")
        }
        let message = try JSON(parsing: request.body(atMostMiB: 1))
        guard let origin = try Origin(statedByBrowser: message.required("origin")) else {
            return try request.refuse("this page has no origin of its own", next: "Serve it by http or https")
        }
        let title: String? = try message.optional("title")
        let provider = Provider(
            bridge: bridge, store: store, origin: origin, title: title?.isEmpty == true ? nil : title)
        // The worker may outlive the page that asked, so only the page's own word shows that it has its answer.
        let received: [String] = try message.optional("received") ?? []
        try store.markAnswered(received.filter { try provider.outcome(ofTicket: $0)?.isFinal == true }) {}
        let answer: JSON = try answer(message, by: provider)
        let state: JSON = ["accounts": try provider.accounts(), "chainId": try provider.chainID().quantity]
        try request.send(HTTPResponse(answer.merging(["state": state])))
    }

    private func answer(_ message: JSON, by provider: Provider) throws -> JSON {
        if let call: JSON = try message.optional("call") { return start(call, by: provider) }
        guard let ticket: String = try message.optional("ticket") else { return [:] }
        return try reply(to: ticket, by: provider)?.json ?? ["ticket": ticket]
    }

    private func start(_ call: JSON, by provider: Provider) -> JSON {
        switch provider.take(call) {
        case .done(.failure(.notAllowed(provider.origin))) where call["method"] == .string("eth_requestAccounts"):
            ["ticket": Self.knockTicket]
        case .done(let reply): reply.json
        case .waiting(let ticket): ["ticket": ticket]
        }
    }

    private func reply(to ticket: String, by provider: Provider) throws -> Reply? {
        guard ticket == Self.knockTicket else { return try provider.outcome(ofTicket: ticket)?.reply }
        // The knock is read first: the page allows a site before it takes the knock away.
        let isKnocking: Bool = bridge.knocks.all.contains(provider.origin)
        let accounts: [Address] = try provider.accounts()
        return !accounts.isEmpty ? .success(accounts.json) : isKnocking ? nil : .failure(.rejected)
    }
}
