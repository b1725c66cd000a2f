import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Node

/// Answers one origin's calls.
struct Provider {
    enum Step {
        case done(Reply)
        /// The call waits for the signer. `reply(toTicket:)` tells when its answer is in.
        case waiting(ticket: String)

        var ticket: String? { if case .waiting(let ticket) = self { ticket } else { nil } }
    }

    /// These are forwarded to the node. None of them signs, sends, or tells of the node's own accounts and peers.
    private static let readingMethods: Set<String> = [
        "eth_blobBaseFee", "eth_blockNumber", "eth_call", "eth_createAccessList", "eth_estimateGas", "eth_feeHistory",
        "eth_gasPrice", "eth_getBalance", "eth_getBlockByHash", "eth_getBlockByNumber", "eth_getBlockReceipts",
        "eth_getBlockTransactionCountByHash", "eth_getBlockTransactionCountByNumber", "eth_getCode",
        "eth_getFilterChanges", "eth_getFilterLogs", "eth_getLogs", "eth_getProof", "eth_getStorageAt",
        "eth_getTransactionByBlockHashAndIndex", "eth_getTransactionByBlockNumberAndIndex", "eth_getTransactionByHash",
        "eth_getTransactionCount", "eth_getTransactionReceipt", "eth_maxPriorityFeePerGas", "eth_newBlockFilter",
        "eth_newFilter", "eth_simulateV1", "eth_syncing", "eth_uninstallFilter",
    ]

    let bridge: Bridge
    let store: Store
    let origin: Origin
    /// What the page calls itself, where the extension tells.
    var title: String?

    /// `call` has `method` and `params`. `earlier` are the steps of the calls before it in a batch.
    func take(_ call: JSON, after earlier: [Step] = []) -> Step {
        guard case .string(let method) = call["method"] else { return .done(.failure(.notACall)) }
        let parameters: [JSON] = Self.parameters(of: call)
        do {
            guard let signing = SigningMethod(rawValue: method) else {
                return .done(.success(try answer(method, parameters)))
            }
            let site: Site = try allowedSite()
            let ticket: String = try DappRequestQueue(bridge: bridge, store: store).enqueue(
                signing, parameters, from: site, on: chainID(), title: title, beside: earlier.compactMap(\.ticket))
            return .waiting(ticket: ticket)
        } catch {
            return .done(.failure(bridge.refusal(for: error)))
        }
    }

    /// Returns nil while the call waits.
    func reply(toTicket ticket: String) throws -> DappReply? {
        guard try SiteTable(store).site(at: origin) != nil else { return .interim(.notAllowed(origin)) }
        guard let request = try DappRequestTable(store).request(withTicket: ticket), request.origin == origin else {
            return .interim(.rejected)
        }
        return try DappReply.of(request, in: store)
    }

    func accounts() throws -> [Address] { try SiteTable(store).site(at: origin).map { [$0.account.address] } ?? [] }

    func chainID() throws -> ChainID {
        try SiteTable(store).site(at: origin)?.chainID ?? NetworkTable(store).network(named: bridge.networkName).chainID
    }

    private func answer(_ method: String, _ parameters: [JSON]) throws -> JSON {
        switch method {
        case "eth_accounts": try accounts().json
        case "eth_requestAccounts": try [requestConnection().account.address].json
        case "eth_chainId": try chainID().value.quantity.json
        case "net_version": try chainID().description.json
        case "web3_clientVersion": "coldpair".json
        case "wallet_getPermissions": try Permission.granted(to: SiteTable(store).site(at: origin))
        case "wallet_requestPermissions": try requestPermissions(parameters)
        case "wallet_revokePermissions": try revokePermissions(parameters)
        // Only the chain's id is read from these calls. A node that a site names is never used.
        case "wallet_switchEthereumChain", "wallet_addEthereumChain": try switchChain(parameters)
        case _ where Self.readingMethods.contains(method): try forward(method, parameters)
        default: throw RPCError.unsupported(method)
        }
    }

    private func allowedSite() throws -> Site {
        guard let site = try SiteTable(store).site(at: origin) else { throw RPCError.notAllowed(origin) }
        return site
    }

    private func requestConnection() throws -> Site {
        if let site = try SiteTable(store).site(at: origin) { return site }
        let isNewRequest: Bool = bridge.connectionRequests.add(origin)
        if isNewRequest {
            bridge.log("\(origin) asks to connect. Answer on the page, or with `coldpair-watch site allow`.")
        }
        return try allowedSite()
    }

    private func forward(_ method: String, _ parameters: [JSON]) throws -> JSON {
        _ = try allowedSite()
        return try bridge.sessions(store).forChain(chainID()).node.ask(.forwarding(method, parameters)).get()
    }

    private func requestPermissions(_ parameters: [JSON]) throws -> JSON {
        try Permission.requireAccounts(in: parameters)
        return try Permission.granted(to: requestConnection())
    }

    private func revokePermissions(_ parameters: [JSON]) throws -> JSON {
        try Permission.requireAccounts(in: parameters)
        if try SiteTable(store).site(at: origin) != nil { try SiteTable(store).removeSite(at: origin) }
        return .null
    }

    private func switchChain(_ parameters: [JSON]) throws -> JSON {
        _ = try allowedSite()
        let wanted: ChainID = try Self.chainID(in: parameters)
        let hasMoved: Bool = try move(toChain: wanted)
        guard hasMoved else { throw RPCError.unknownChain(wanted) }
        return .null
    }

    /// Returns false unless the person has added or chosen a network of that chain, so that a site never makes us
    /// dial a public node.
    func move(toChain chainID: ChainID) throws -> Bool {
        do {
            _ = try NetworkTable(store).network(forChain: chainID, named: bridge.networkName)
        } catch let failure as Failure where failure.code == .wrongChain {
            return false
        }
        try SiteTable(store).move(allowedSite(), toChain: chainID)
        return true
    }

    static func chainID(in parameters: [JSON]) throws -> ChainID {
        try (parameters.first ?? .null).required("chainId") { ChainID(try $0.smallQuantity()) }
    }

    /// Some wallet methods take a bare object. Their callers must still hear that the method is unknown.
    static func parameters(of call: JSON) -> [JSON] {
        let given: JSON = call.omittingNulls["params"] ?? .array([])
        return if case .array(let list) = given { list } else { [given] }
    }
}

extension Bridge {
    func refusal(for error: any Error) -> RPCError {
        if let refusal = error as? RPCError { return refusal }
        return RPCError(
            redactedForSites(error as? Failure ?? Failure(.system, "\(error)", next: "Report this as a bug")))
    }
}
