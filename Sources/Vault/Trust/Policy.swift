import Codecs
import Ethereum
import Failures
import Review

/// The policy says what the signer refuses, whatever the person answers.
package struct Policy: Equatable {
    package struct Limit: Equatable {
        package let asset: ChainAsset
        /// The denomination is fixed when the policy is set, so that a later change of tokens cannot move a limit.
        package let denomination: Denomination
        package let perRequest: UInt256?
        package let budget: UInt256?
    }

    package enum Recipients: String, CaseIterable, JSONReadable {
        case contacts
    }

    /// Every chain's coin has 18 decimals.
    package static let coin = Denomination(symbol: "coin", decimals: 18)

    package private(set) var chains: [ChainID]?
    package private(set) var recipients: Recipients?
    package private(set) var maxTotalFee: UInt256?
    package private(set) var maxBatchFee: UInt256?
    package private(set) var limits: [Limit]?

    package init() {}

    package var hasBudget: Bool { limits?.contains { $0.budget != nil } ?? false }

    func limit(on asset: ChainAsset) -> Limit? { limits?.first { $0.asset == asset } }
}

extension Policy: JSONConvertible {
    /// Reads a policy file that a person wrote. `tokens` give the decimals of its amounts.
    package init(written json: JSON, tokens: [Token]) throws {
        try self.init(json: json) { limit, asset in
            try limit.refuseKeys(otherThan: ["chainId", "token", "perRequest", "budget"])
            return try asset.denomination(among: tokens)
        }
    }

    /// Reads the policy from the manifest, where each limit states its denomination.
    init(stored json: JSON) throws {
        try self.init(json: json) { limit, _ in try Denomination(json: limit) }
    }

    private init(json: JSON, denomination: (JSON, ChainAsset) throws -> Denomination) throws {
        try json.refuseKeys(otherThan: ["chains", "recipients", "maxTotalFee", "maxBatchFee", "limits"])
        chains = try json.optional("chains")
        recipients = try json.optional("recipients")
        maxTotalFee = try json.optional("maxTotalFee", Self.coin.amount)
        maxBatchFee = try json.optional("maxBatchFee", Self.coin.amount)
        limits = try json.optional("limits") { list in
            try list.elements { limit in
                let asset = try ChainAsset(members: limit)
                let unit: Denomination = try denomination(limit, asset)
                return Limit(
                    asset: asset, denomination: unit, perRequest: try limit.optional("perRequest", unit.amount),
                    budget: try limit.optional("budget", unit.amount))
            }
        }
        if let limits, limits.map(\.asset).distinct.count < limits.count {
            throw Failure(.ambiguous, "limits: an asset is listed twice", next: "Keep one limit for each asset")
        }
    }

    package var json: JSON {
        let object: JSON = [
            "chains": chains, "recipients": recipients?.rawValue, "maxTotalFee": maxTotalFee.map(Self.coin.number),
            "maxBatchFee": maxBatchFee.map(Self.coin.number), "limits": limits,
        ]
        return object.omittingNulls
    }
}

extension Policy.Limit: JSONConvertible {
    package var json: JSON {
        let amounts: JSON = [
            "perRequest": perRequest.map(denomination.number), "budget": budget.map(denomination.number),
        ]
        return asset.members.merging(denomination.json).merging(amounts.omittingNulls)
    }
}

extension ChainAsset {
    var members: JSON { ["chainId": chainID, "token": id] }

    init(members json: JSON) throws {
        self.init(
            chainID: try json.required("chainId", ChainID.init(json:)),
            id: AssetID(contract: try json.optional("token")))
    }

    fileprivate func denomination(among tokens: [Token]) throws -> Denomination {
        guard case .token(let token) = id else { return Chain(id: chainID).coin }
        guard let known = (Token.builtIn + tokens).first(where: { $0.chainID == chainID && $0.address == token }) else {
            throw Failure(
                .notFound, "the token \(token) on \(Chain(id: chainID).label) is unknown, and so are its decimals",
                next: "Add it first with \(signer: "token add")")
        }
        return known.denomination
    }
}

extension Denomination {
    /// Reads whole units from a string or a number. Our JSON keeps a number's digits, so neither is rounded.
    fileprivate func amount(_ json: JSON) throws -> UInt256 {
        if case .number(let digits) = json { try parse(digits) } else { try parse(String(json: json)) }
    }
}
