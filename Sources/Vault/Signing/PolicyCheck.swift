import Codecs
import Envelope
import Ethereum
import Review

/// Checks a batch against the policy, one request after another. It fails closed: it refuses what it cannot count.
struct PolicyCheck {
    private let policy: Policy
    private let recipients: Set<Address>
    private var costs: BudgetCosts?
    /// This is what the budgets will have spent once the requests checked so far are signed.
    private(set) var spending: Spending

    init(_ manifest: Manifest, of reviews: [Review], knowing knowledge: ReviewContext, after journal: [JournalEntry]) {
        policy = manifest.trust.policy
        spending = manifest.spending
        recipients = Set(knowledge.contacts.map(\.address) + knowledge.ownAddresses.keys)
        costs = policy.hasBudget ? BudgetCosts(of: reviews, after: journal) : nil
    }

    mutating func findings(on review: Review, at index: Int) -> [Finding] {
        var breaches: [String?] = [chainBreach(review), feeBreach(review)]
        let restrictsOutflows = policy.limits != nil || policy.recipients != nil
        if restrictsOutflows && !review.isCountable {
            breaches.append("What this request lets leave cannot be counted, so the policy does not allow it.")
        }
        if policy.recipients != nil {
            breaches += review.outflows.map { recipientBreach($0, from: review.request.from) }
        }
        if policy.limits != nil {
            let totals: [ChainAsset: UInt256] = review.outflows.totals
            for asset in review.outflows.map(\.asset).distinct {
                // A token amount of 0 may really be the NFT with that number, so it counts as 1.
                let least: UInt256 = asset.id == .coin ? 0 : 1
                breaches.append(limitBreach(max(totals[asset] ?? 0, least), of: asset, at: index))
            }
        }
        return breaches.compactMap(\.self).distinct.map { Finding(.policy, $0) }
    }

    /// Fees spend no budget, so without this cap a batch of empty transactions could burn any sum.
    func findings(onFeesOf batch: BatchReview) -> [Finding] {
        guard let cap = policy.maxBatchFee else { return [] }
        return batch.totals.filter { $0.kind == .fee && $0.amount > cap }.map { fees in
            let coin: Denomination = Chain(id: fees.asset.chainID).coin
            return Finding(
                .policy,
                "The fees may reach \(coin.format(fees.amount)) in all, and the policy allows \(coin.format(cap)).")
        }
    }

    private func chainBreach(_ review: Review) -> String? {
        guard let chains = policy.chains else { return nil }
        let payload: Payload = review.request.payload
        // A text message belongs to no chain. Any other request that names no chain is valid on all of them.
        let isText: Bool = [.personalMessage, .plainMessage].contains(payload.kind) && review.isCountable
        let belongsToNoChain = isText && review.chainID == nil
        var chainIDs: [ChainID?] = belongsToNoChain ? [] : [review.chainID]
        chainIDs += (payload.transaction?.authorizations ?? []).map { $0.authorization.chainID.asChainID }
        let isAllowed: (ChainID?) -> Bool = { id in chains.contains { $0 == id } }
        guard let forbidden = chainIDs.first(where: { !isAllowed($0) }) else { return nil }
        // An authorization writes 0 for every chain.
        return "The policy does not allow \(Chain(id: forbidden == 0 ? nil : forbidden).label)."
    }

    private func feeBreach(_ review: Review) -> String? {
        guard let cap = policy.maxTotalFee, let transaction = review.request.payload.transaction else { return nil }
        let fee = transaction.worstCaseFeeOrMax
        guard fee > cap else { return nil }
        let coin: Denomination = Chain(id: review.chainID).coin
        return "The fee may reach \(coin.format(fee)), and the policy allows \(coin.format(cap))."
    }

    private func recipientBreach(_ outflow: Outflow, from sender: Address?) -> String? {
        guard let party = outflow.party else { return "The policy allows only contacts, and this pays a new contract." }
        guard party != sender, !recipients.contains(party) else { return nil }
        return "The policy allows only contacts, and \(party) is not one."
    }

    private mutating func limitBreach(_ amount: UInt256, of asset: ChainAsset, at index: Int) -> String? {
        guard amount > 0 else { return nil }
        let chain = Chain(id: asset.chainID)
        guard let limit = policy.limit(on: asset) else {
            let name: String = asset.id.contract.map { "the token \($0)" } ?? "the coin"
            return "The policy's limits do not list \(name) on \(chain.label)."
        }
        let unit: Denomination = limit.denomination
        if let most = limit.perRequest, amount > most {
            return "This lets \(unit.format(amount)) leave, and the policy allows \(unit.format(most)) a request."
        }
        guard let left = spending.remaining(under: limit) else { return nil }
        let charged = costs?.charge(amount, of: asset, at: index)
        guard let cost = charged else { return nil }
        spending.add(cost, of: asset)
        return cost > left ? "This needs \(unit.format(cost)) of a budget that has \(unit.format(left)) left." : nil
    }
}
