import Ethereum
import Review

extension Policy {
    /// The policy in sentences, one for each rule.
    package var rules: [String] {
        let heading: [String] = holder.map { ["Instead, for \($0.summary):"] } ?? []
        return heading + ownRules + wallets.flatMap(\.rules)
    }

    private var ownRules: [String] {
        let networks: String? = chains.map { ids in
            ids.isEmpty ? "No network." : "Only on \(ids.map { Chain(id: $0).label }.joined(separator: ", "))."
        }
        let general: [String?] = [
            isStrict.map { $0 ? "Every review is strict." : "A review is strict only at a terminal or with --strict." },
            networks, recipients.map { _ in "Only to contacts and own wallets." },
            maxTotalFee.map { "A fee of at most \(Self.coin.number($0)) of the network's coin a transaction." },
            maxBatchFee.map { "Fees of at most \(Self.coin.number($0)) of the network's coin a batch." },
        ]
        let closing: [String?] = [
            limits.map { $0.isEmpty ? "No asset." : "No other asset." },
            restrictsOutflows ? "Nothing whose outflow cannot be counted." : nil,
        ]
        let rules: [String] = general.compactMap(\.self) + (limits ?? []).map(\.rule) + closing.compactMap(\.self)
        return rules.isEmpty ? ["No rules."] : rules
    }
}

extension Policy.Holder {
    fileprivate var summary: String {
        account.chainID.map { "the Safe \(name) (\(account.address) on \(Chain(id: $0).label))" }
            ?? "the wallet \(name) (\(account.address))"
    }
}

extension Policy.Limit {
    /// Names the limited asset with its whole address, as in `USDC (0xA0b8…) on Ethereum (chain id 1)`.
    package var subject: String {
        "\(denomination.symbol)\(asset.id.contract.map { " (\($0))" } ?? "") on \(Chain(id: asset.chainID).label)"
    }

    fileprivate var rule: String {
        let caps: [String?] = [
            perRequest.map { "at most \(denomination.number($0)) a request" },
            budget.map { "a budget of \(denomination.number($0))" },
        ]
        let text: String = caps.compactMap(\.self).joined(separator: ", and ")
        return "\(subject): \(text.isEmpty ? "any amount" : text)."
    }
}
