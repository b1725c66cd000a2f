import Codecs
import Envelope
import Ethereum
import Review

/// Checks a batch against the policy, one request after another. It fails closed: it refuses what it cannot count.
struct PolicyCheck {
    private struct RowAsset: Hashable {
        let row: Int?
        let asset: ChainAsset
    }

    private struct FeeKey: Hashable {
        let account: Policy.Account?
        let chainID: ChainID?
    }

    private let general: Policy
    private let batch: BatchReview
    private let journal: [JournalEntry]
    private let recipients: Set<Address>
    private var scope: PolicyScope
    private var costs: [Policy.Account?: BudgetCosts] = [:]
    /// This is what the budgets will have spent once the requests checked so far are signed.
    private(set) var spending: Spending
    /// Whether the rules of any request checked so far ask for a strict review.
    private(set) var isStrict: Bool = false

    init(_ manifest: Manifest, of batch: BatchReview, knowing knowledge: ReviewContext, after journal: [JournalEntry]) {
        general = manifest.trust.policy
        self.batch = batch
        self.journal = journal
        recipients = Set(knowledge.contacts.map(\.address) + knowledge.ownAddresses.keys)
        scope = PolicyScope(manifest)
        spending = manifest.spending
    }

    mutating func findings(at index: Int) throws -> [Finding] {
        let review: Review = batch.reviews[index]
        let signer: [Policy] = try scope.rules(ofSignerOf: review.request)
        let accounts: [Address?] = review.outflows.map(\.from).distinct
        let ofAccounts: [[Policy]] = accounts.map { scope.rules(of: $0, in: review, signer: signer) }
        let ofActors: [Policy] = scope.rules(of: review.actingSafe, in: review, signer: signer) + ofAccounts.joined()
        let ofSender: [Policy] = review.request.payload.kind == .transaction ? signer : []
        let ofReachable: [Policy] = review.isCountable ? [] : scope.rulesOfSafes(reachableBy: review)

        var breaches: [String?] = (ofActors + ofSender).map { $0.chainBreach(by: review) }
        breaches += ofSender.map { $0.feeBreach(by: review) }
        if !review.isCountable { breaches += (ofActors + ofReachable).map(\.uncountableBreach) }
        if review.hasUnknownReturn { breaches += ofActors.map(\.unknownReturnBreach) }
        for (account, all) in zip(accounts, ofAccounts) {
            for rules in all where rules.restrictsOutflows {
                breaches += outflowBreaches(of: rules, by: review, leaving: account)
                breaches += spendBudgets(of: rules, at: index, leaving: account)
            }
        }
        isStrict = isStrict || (ofActors + ofSender + ofReachable).contains { $0.isStrict ?? general.isStrict ?? false }
        return breaches.compactMap(\.self).distinct.map { Finding(.policy, $0) }
    }

    /// Checks the sum of the fees under each set of rules, on each chain.
    mutating func findingsOnFees() throws -> [Finding] {
        var order: [(key: FeeKey, rules: Policy)] = []
        var sums: [FeeKey: UInt256] = [:]
        for review in batch.nonceGroups.compactMap(batch.reviews.dearest).lazy.map({ [batch] in batch.reviews[$0] }) {
            for rules in try scope.rules(ofSignerOf: review.request) where rules.maxBatchFee != nil {
                let key = FeeKey(account: rules.holder?.account, chainID: review.chainID)
                if sums[key] == nil { order.append((key, rules)) }
                sums[key] = review.fee.plusOrMax(sums[key] ?? 0)
            }
        }
        return order.compactMap { $1.batchFeeBreach(by: sums[$0] ?? 0, on: $0.chainID) }.map { Finding(.policy, $0) }
    }

    /// Each row of a Safe's batch counts as a request, as each payment of a wallet's batch is one.
    private func outflowBreaches(of rules: Policy, by review: Review, leaving account: Address?) -> [String?] {
        let hasRows: Bool = review.safeReading?.rows.count ?? 0 > 1
        var breaches: [String?] = []
        var amounts: [(RowAsset, UInt256)] = []
        for (outflow, row) in zip(review.outflows, review.rowOfEachOutflow) where outflow.from == account {
            breaches.append(rules.recipientBreach(by: outflow) { isTrusted($0, in: review) })
            amounts.append((RowAsset(row: hasRows ? row : nil, asset: outflow.asset), outflow.countedAmount))
        }
        let sums: [RowAsset: UInt256] = Dictionary(amounts) { $0.plusOrMax($1) }
        return breaches
            + amounts.map(\.0).distinct.map { part in
                rules.limitBreach(by: sums[part] ?? 0, of: part.asset, row: part.row.map { $0 + 1 })
            }
    }

    private func isTrusted(_ party: Address, in review: Review) -> Bool {
        party == review.request.from || recipients.contains(party)
            || batch.directory.safe(at: party, on: review.chainID) != nil
    }

    private mutating func spendBudgets(of rules: Policy, at index: Int, leaving account: Address?) -> [String?] {
        let holder: Policy.Account? = rules.holder?.account
        let outflows: [Outflow] = batch.reviews[index].outflows.filter { $0.from == account }
        return outflows.map(\.asset).distinct.map { asset in
            guard let limit = rules.limit(on: asset), let left = spending.remaining(under: limit) else { return nil }
            if costs[holder] == nil { costs[holder] = BudgetCosts(of: batch.reviews, after: journal, for: holder) }
            let amount: UInt256 = outflows.filter { $0.asset == asset }.reduce(0) { $0.plusOrMax($1.countedAmount) }
            let cost: UInt256 = costs[holder]?.charge(amount, of: asset, leaving: account, at: index) ?? amount
            spending.add(cost, under: limit)
            guard cost > left else { return nil }
            let unit: Denomination = limit.denomination
            let budget: String = rules.holder.map { "the budget of \($0.name), which" } ?? "a budget that"
            return "This needs \(unit.format(outflow: cost)) of \(budget) has \(unit.format(left)) left."
        }
    }
}

extension Outflow {
    /// A token amount of 0 may really be the NFT with that number, so it counts as 1.
    var countedAmount: UInt256 { asset.id == .coin ? amount : max(amount, 1) }
}
