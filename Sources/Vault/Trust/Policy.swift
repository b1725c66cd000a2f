import Codecs
import Ethereum
import Failures
import Review

/// The policy says what the signer refuses, whatever the person answers.
package struct Policy: Equatable {
    package struct Limit: Equatable {
        /// This is nil for a limit of the general rules.
        package let account: Account?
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

    /// This is nil for the general rules.
    package private(set) var holder: Holder?
    package private(set) var chains: [ChainID]?
    package private(set) var recipients: Recipients?
    package private(set) var maxTotalFee: UInt256?
    package private(set) var maxBatchFee: UInt256?
    package private(set) var limits: [Limit]?
    /// Where a wallet's rules leave this out, the general rules decide.
    package private(set) var isStrict: Bool?
    /// Each of these replaces the general rules for its holder.
    package private(set) var wallets: [Policy] = []

    package init() {}

    package var hasBudget: Bool { ([self] + wallets).contains { $0.limits?.contains { $0.budget != nil } == true } }

    /// Whether the rules refuse what they cannot count.
    var restrictsOutflows: Bool { limits != nil || recipients != nil }

    func limit(on asset: ChainAsset) -> Limit? { limits?.first { $0.asset == asset } }

    mutating func rename(_ account: Account, to name: String) {
        for index in wallets.indices where wallets[index].holder?.account == account {
            wallets[index].holder?.name = name
        }
    }
}

extension Policy: JSONConvertible {
    private typealias AssetReader = (_ limit: JSON) throws -> (ChainAsset, Denomination)
    private static let ruleKeys: [String] = ["chains", "recipients", "maxTotalFee", "maxBatchFee", "limits", "strict"]

    /// Reads a policy file that a person wrote. `tokens` give its symbols and decimals, and the rest give its names.
    package init(written json: JSON, tokens: [Token], wallets: [Wallet] = [], safes: [TrustedSafe] = []) throws {
        try self.init(json: json) { limit in
            try limit.refuseKeys(otherThan: ["chainId", "token", "perRequest", "budget"])
            return try ChainAsset.named(in: limit, among: tokens + ReviewIndex.builtInTokens)
        } holder: { member in
            try member.value.refuseKeys(otherThan: Self.ruleKeys)
            return try Holder(named: member.key, wallets: wallets, safes: safes)
        }
    }

    /// Reads the policy from the manifest, where each limit states its denomination and each wallet its account.
    init(stored json: JSON) throws {
        try self.init(json: json) { limit in
            (try ChainAsset(members: limit), try Denomination(json: limit))
        } holder: { member in
            try member.value.refuseKeys(otherThan: Self.ruleKeys + ["account"])
            return Holder(name: member.key, account: try member.value.required("account"))
        }
    }

    private init(json: JSON, asset: AssetReader, holder: (JSON.Member) throws -> Holder) throws {
        try json.refuseKeys(otherThan: Self.ruleKeys + ["wallets"])
        try self.init(rules: json, of: nil, asset: asset)
        for member in try json.optional("wallets", { try $0.members() }) ?? [] {
            try withContext("wallets: \(member.key.quoted)") {
                let rules = try Policy(rules: member.value, of: holder(member), asset: asset)
                guard !wallets.contains(where: { $0.holder?.account == rules.holder?.account }) else {
                    throw Failure(.ambiguous, "this account is listed twice", next: "Keep one set of rules for it")
                }
                wallets.append(rules)
            }
        }
    }

    private init(rules json: JSON, of holder: Holder?, asset read: AssetReader) throws {
        self.holder = holder
        chains = try json.optional("chains")
        recipients = try json.optional("recipients")
        maxTotalFee = try json.optional("maxTotalFee", Self.coin.amount)
        maxBatchFee = try json.optional("maxBatchFee", Self.coin.amount)
        isStrict = try json.optional("strict")
        limits = try json.optional("limits") { list in
            try list.elements { limit in
                let (asset, unit) = try read(limit)
                return Limit(
                    account: holder?.account, asset: asset, denomination: unit,
                    perRequest: try limit.optional("perRequest", unit.amount),
                    budget: try limit.optional("budget", unit.amount))
            }
        }
        if let limits, limits.map(\.asset).distinct.count < limits.count {
            throw Failure(.ambiguous, "limits: an asset is listed twice", next: "Keep one limit for each asset")
        }
    }

    package var json: JSON {
        let own: [JSON.Member] = wallets.compactMap { rules in rules.holder.map { JSON.Member($0.name, rules.json) } }
        let object: JSON = [
            "account": holder?.account, "strict": isStrict, "chains": chains, "recipients": recipients?.rawValue,
            "maxTotalFee": maxTotalFee.map(Self.coin.number), "maxBatchFee": maxBatchFee.map(Self.coin.number),
            "limits": limits, "wallets": own.isEmpty ? nil : JSON.object(own),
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

extension Denomination {
    /// Reads whole units from a string or a number. Our JSON keeps a number's digits, so neither is rounded.
    fileprivate func amount(_ json: JSON) throws -> UInt256 {
        if case .number(let digits) = json { try parse(digits) } else { try parse(String(json: json)) }
    }
}
