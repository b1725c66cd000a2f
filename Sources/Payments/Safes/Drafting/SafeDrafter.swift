import Accounts
import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures
import Node
import Review

/// Drafts a Safe's transactions, each as a request for one of its owners.
package struct SafeDrafter: SessionClient {
    package let session: ChainSession
    private let safe: Safe
    private let options: DraftOptions

    package init(_ session: ChainSession, from safe: Safe, options: DraftOptions) throws {
        self.session = session
        self.safe = safe
        self.options = options
        guard !options.setsGasOrFees else {
            throw Failure(
                .usage, "a Safe transaction has no gas or fees of its own: whoever executes it pays them",
                next: "Give those options to \(watcher: "safe execute")")
        }
    }

    /// Drafts one transaction that does all of the orders or none.
    package func draft(_ given: [Order]) throws -> Draft {
        try store.exclusively {
            try RepeatCheck(session).refuseRepeats(of: given, byOthersThan: safe.address, options: options)
            return try draft(given, in: SafeStanding(of: safe, by: session))
        }
    }

    /// The same for a caller that holds the store's lock and has read the Safe. No other sender's drafts are looked at.
    func draft(_ given: [Order], in standing: SafeStanding) throws -> Draft {
        let plan = try SafePlan(together: given, in: standing.nonces, options: options)
        let nonce: UInt64 = plan.parts[0].nonce
        for order in given {
            try RepeatCheck(session).warnOfOldVersions(of: order, at: [nonce], in: standing.nonces)
        }

        let orders: [Order] = try funded(given, replacing: [nonce], in: standing)
        let simulator = try SafeSimulator(session, of: safe.address, in: standing.state, options: options)
        guard try simulator.fittingCount(of: orders) == orders.count else {
            throw Failure(
                .limit, "this needs more gas or data than one transaction may have", next: "Split it into several")
        }
        let drafted: SafeProposal = try proposal(
            of: .init(nonce: nonce, orders: orders), in: standing, by: simulator)
        return try finish([drafted], by: plan, in: standing)
    }

    /// Drafts the rows that have no payment in the batch yet. If there are none, it gives the batch's request again.
    package func pay(_ payouts: [Payout], batch: String) throws -> Draft {
        try NameRule.check(batch, of: "batch")
        return try store.exclusively {
            try RepeatCheck(session).refuseBatch(batch, ofOthersThan: safe.address)
            let own: [SafeProposal] = try SafeStatusUpdater(session).refresh(
                SafeProposalTable(store).proposals(inBatch: batch).filter { !$0.isDiscarded })
            try SafeStatusUpdater(session).recheckFailuresOnAllNodes(own)
            let past: [SafeRow] = try RelatedSafeRows(store).rows(everIn: batch, of: safe.address, on: network.chainID)
            let scope = BatchScope(of: batch, rows: payouts, payments: past)
            let standing = try SafeStanding(of: safe, by: session, scope: scope)
            let run = try BatchRun(
                payouts, batch: batch, state: standing.nonces, otherSenders: RepeatCheck(session).standIns(in: scope),
                options: options, coin: network.coin)
            try RepeatCheck(session).refuseRepeats(
                of: run.rows.map(\.order), byOthersThan: safe.address, options: options)
            try RepeatCheck(session).warnOfPricesPaid(among: run.rows)
            return try pay(run, in: standing)
        }
    }

    /// Drafts, for each transaction whose nonce is unused, the rejection that would use it up.
    package func reject(_ proposals: [SafeProposal]) throws -> Draft {
        try store.exclusively {
            let standing = try SafeStanding(of: safe, by: session)
            let open: [UInt64] = proposals.map(\.nonce).distinct.filter { $0 >= standing.nonces.latestNonce }
            guard !open.isEmpty else {
                throw Failure(
                    .nonceUsed, "the Safe has used that nonce, so there is nothing left to reject",
                    next: "See \(watcher: "status \(proposals.first?.shortID ?? "")")")
            }
            for execution in standing.proposals.filter({ open.contains($0.nonce) && !$0.transaction.isRejection })
                .flatMap(\.liveExecutions)
            {
                observer.warn(
                    "Its execution is \(execution.state.rawValue), and would win if it were mined first. "
                        + "`cancel \(execution.shortID)` calls that off.")
            }
            let plan = SafePlan(rejecting: open, in: standing.nonces)
            let simulator = try SafeSimulator(session, of: safe.address, in: standing.state, options: options)
            return try finish(
                plan.parts.map { try proposal(of: $0, in: standing, by: simulator) }, by: plan, in: standing)
        }
    }

    private func pay(_ run: BatchRun<SafeRow>, in standing: SafeStanding) throws -> Draft {
        // The funds come first, since the simulation's error for a lack of them would be less clear.
        let retaken: [UInt64] = options.nonce.map { [$0] } ?? []
        _ = try funded(run.rows.map(\.order), replacing: retaken, in: standing)
        let simulator = try SafeSimulator(session, of: safe.address, in: standing.state, options: options)
        let plan = try SafePlan(run, in: standing.nonces, options: options, fitting: simulator.fittingCount)
        let rejections: Int = plan.parts.count { $0.orders.isEmpty }
        run.warnings(gapCount: rejections).forEach(observer.warn)
        if plan.parts.count - rejections > 1 {
            observer.warn(
                "The rows go in \(plan.parts.count - rejections) Safe transactions. "
                    + "Each is executed by itself, in the order of their nonces."
            )
        }

        let drafted: [SafeProposal] = try plan.parts.map { part in
            var proposal: SafeProposal = try proposal(of: part, in: standing, by: simulator)
            proposal.rows = run.enrolling(proposal.rows)
            return proposal
        }
        let keptIDs = Set((drafted.isEmpty ? run.lastRequest : run.open).map(\.id))
        return try finish(
            drafted, beside: standing.proposals.filter { keptIDs.contains($0.id) }, by: plan, in: standing)
    }

    /// Checks the funds, and sets the amount of an order that sends everything.
    private func funded(_ orders: [Order], replacing nonces: [UInt64], in standing: SafeStanding) throws -> [Order] {
        try SafeRecipients(session).check(orders)
        // Any other call may bring in what a later one sends, so only the simulation can tell.
        guard orders.count == 1 || orders.allSatisfy({ $0.transfer != nil }) else { return orders }
        let assets: [AssetID] = ([.coin] + orders.compactMap(\.transfer?.asset)).distinct
        let balances: [UInt256] = try node.ask(.all(assets.map { .balance(of: safe.address, in: $0, at: .latest) }))
        let funds = try Funds(
            of: safe.address, balances: Dictionary(uniqueKeysWithValues: zip(assets, balances)),
            nonces: standing.nonces,
            replacing: Set(nonces), coin: network.coin,
            claimed: orders.map { ($0.transfer?.asset ?? .coin, $0.claims.token) })
        let settled: [Order] = try orders.map(funds.settingAmount)
        try funds.requireAmounts(of: settled)
        funds.notesOnWhatIsKeptBack(from: orders).forEach(observer.warn)
        return settled
    }

    private func proposal(of part: SafePlan.Part, in standing: SafeStanding, by simulator: SafeSimulator) throws
        -> SafeProposal
    {
        let transaction = SafeTransaction(
            safe: safe.address, chainID: network.chainID, nonce: part.nonce, call: try simulator.call(for: part.orders))
        let owner: Address = try SafeOwners(store).choose(options.owner, among: standing.state.owners, signed: [])
        return SafeProposal(
            transaction, id: Request.derivedID(from: owner, signingHash: transaction.hash),
            claims: part.orders.map(\.claims), owners: standing.state.owners, threshold: standing.state.threshold,
            firstBlock: standing.firstBlock)
    }

    /// Reviews the drafts, with those that are emitted again beside them, and stores them.
    private func finish(
        _ drafted: [SafeProposal], beside kept: [SafeProposal] = [], by plan: SafePlan, in standing: SafeStanding
    ) throws -> Draft {
        let records: [SafeProposal] = plan.records(of: drafted, beside: standing.proposals)
        try standing.refuseRedraftOfLoose(drafted.flatMap(\.rows).compactMap(\.transfer), options: options)
        let new: [SafeProposal] = Array(records.suffix(drafted.count))
        let emitted: [SafeProposal] = (kept + new).sorted { $0.nonce < $1.nonce }
        let requests: [Request] = try SafeOwners(store).requests(of: emitted, for: options.owner)
        try SafeOwnerCheck(session).requireKeys(requests.compactMap(\.from))
        let review: BatchReview = try DraftReviewer(store).review(requests, of: emitted, rivals: standing.proposals)
        if !drafted.isEmpty { try review.refuseDangers(under: options) }
        let hasUsedNonces: Bool = !kept.allSatisfy(\.isOpen)
        guard !options.isDryRun else {
            return Draft(requests: requests, review: review, stored: Selection(), hasUsedNonces: hasUsedNonces)
        }

        try SafeProposalTable(store).save(records)
        let live = Set(standing.proposals.filter { !$0.isDiscarded }.map(\.hash))
        return Draft(
            requests: requests, review: review,
            stored: Selection(safeTransactions: new.filter { !live.contains($0.hash) }), hasUsedNonces: hasUsedNonces)
    }
}
