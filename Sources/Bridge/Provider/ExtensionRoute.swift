import Codecs
import Database
import Ethereum
import Failures
import Node

/// Serves the extension. A browser stops an extension's worker that waits, so nothing here does: a call that takes
/// time gets a ticket, which the extension asks after.
struct ExtensionRoute {
    /// These tickets stand for a question to the person, which is not stored. A signing call's ticket is random.
    private enum Question: String {
        case connect
        case permissions
        case chain
    }

    let bridge: Bridge
    let store: Store
    let request: HTTPRequest

    func serve() throws {
        guard try request.has(BridgeSettings(store).extensionKey(), inHeader: "Coldpair-Key") else {
            return try request.refuse(
                "this extension was not written for this watcher", next: "Run \(watcher: "extension DIR") again")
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
        try DappRequestTable(store).markAnswered(
            received.filter { try provider.reply(toTicket: $0)?.isFinal == true })
        let answer: JSON = try answer(message, by: provider)
        let state: JSON = ["accounts": try provider.accounts(), "chainId": try provider.chainID().value.quantity]
        try request.send(HTTPResponse(answer.merging(["state": state])))
    }

    private func answer(_ message: JSON, by provider: Provider) throws -> JSON {
        if let call: JSON = try message.optional("call") { return try start(call, by: provider) }
        guard let ticket: String = try message.optional("ticket") else { return [:] }
        return try reply(to: ticket, by: provider)?.json ?? ["ticket": ticket]
    }

    private func start(_ call: JSON, by provider: Provider) throws -> JSON {
        switch provider.take(call) {
        case .done(.failure(let refusal)):
            try question(about: call, refusedWith: refusal, by: provider).map { ["ticket": $0.rawValue] }
                ?? Reply.failure(refusal).json
        case .done(let reply): reply.json
        case .waiting(let ticket): ["ticket": ticket]
        }
    }

    /// Where the person can remove the cause of a refusal, the site waits for them. wagmi would take any refusal to add
    /// a chain as the person's own, and end the whole connection.
    private func question(about call: JSON, refusedWith refusal: RPCError, by provider: Provider) throws -> Question? {
        let isNotAllowed: Bool = refusal == .notAllowed(provider.origin)
        switch call["method"] {
        case .string("eth_requestAccounts") where isNotAllowed:
            return .connect
        case .string("wallet_requestPermissions") where isNotAllowed:
            return .permissions
        case .string("wallet_addEthereumChain") where refusal.code == RPCError.unknownChainCode:
            let chainID: ChainID = try Provider.chainID(in: Provider.parameters(of: call))
            bridge.chainRequests[provider.origin] = chainID
            bridge.log("\(provider.origin) waits for chain id \(chainID). Add it with `coldpair-watch network add`.")
            return .chain
        default:
            return nil
        }
    }

    /// Returns nil while the call waits.
    private func reply(to ticket: String, by provider: Provider) throws -> Reply? {
        switch Question(rawValue: ticket) {
        case .connect: try connection(of: provider.origin) { [$0.account.address].json }
        case .permissions: try connection(of: provider.origin) { Permission.granted(to: $0) }
        case .chain: try chainAddition(by: provider)
        case nil: try provider.reply(toTicket: ticket)?.reply
        }
    }

    private func connection(of origin: Origin, result: (Site) -> JSON) throws -> Reply? {
        // The request is read before the site, because the page allows a site before it removes the request.
        let isAsking: Bool = bridge.connectionRequests.all.contains(origin)
        if let site = try SiteTable(store).site(at: origin) { return .success(result(site)) }
        return isAsking ? nil : .failure(.rejected)
    }

    private func chainAddition(by provider: Provider) throws -> Reply? {
        guard let chainID = bridge.chainRequests[provider.origin] else { return .failure(.rejected) }
        let isAllowed: Bool = try SiteTable(store).site(at: provider.origin) != nil
        if isAllowed {
            let hasMoved: Bool = try provider.move(toChain: chainID)
            guard hasMoved else { return nil }
        }
        bridge.chainRequests[provider.origin] = nil
        return isAllowed ? .success(.null) : .failure(.notAllowed(provider.origin))
    }
}
