import Accounts
import Books
import Codecs
import Ethereum
import Node
import Payments

/// Gathers what the rules need to know of each transaction and remainder, and raises what they find.
package struct AlarmDetector: ActivityInspector {
    let books: Books
    /// For each address, the last block before it was watched.
    let starts: [Address: UInt64]
    let assets: GuardedAssets
    private let outbox: AlarmOutbox
    private let states: AccountStates
    /// For each Safe, the last block before it was watched as one.
    private let safeStarts: [Address: UInt64]
    private let warn: (String) -> Void

    private var grants: GrantTable { GrantTable(books: books) }

    package init(_ session: ChainSession, at states: AccountStates, safes: SafeStates, outbox: AlarmOutbox) throws {
        books = Books(session)
        starts = try WatchStartTable(books).watchStarts()
        let tokens: [(Address, Denomination)] = try TokenTable(books.store).tokens(on: books.chainID).map {
            ($0.address, $0.denomination)
        }
        assets = GuardedAssets(coin: books.network.coin, tokens: Dictionary(keepingFirst: tokens))
        let baselines = SafeBaselineTable(books.store, on: books.chainID)
        safeStarts = try safes.watched.mapValues { [starts] safe in
            try baselines.firstBlock(of: safe.address) ?? starts[safe.address] ?? safe.block
        }
        self.outbox = outbox
        self.states = states
        warn = session.observer.warn
    }

    package func isGuarded(_ event: TokenEvent) -> Bool { assets.guards(event) }

    var hasUnstoredAlarms: Bool { outbox.hasUnstored }

    func isSafe(_ address: Address) -> Bool { safeStarts[address] != nil }

    func raise(_ alarms: [NewAlarm]) throws { try outbox.raise(alarms, in: books) }

    /// What inspecting some transactions has taught us. It is stored only after their alarms are raised.
    private struct Notes {
        var expected: [Address: ExpectedOutflows] = [:]
        var allowances: [(key: AllowanceKey, block: UInt64, amount: UInt256)] = []
        var payees: [Address] = []
        var harmless: [(address: Address, nonce: NewAlarm.Symptom, hash: Hash)] = []
        var safeNonces: [InspectedSafeNonce] = []
    }

    package func inspect(_ activities: [Activity], for addresses: Set<Address>) throws {
        guard !activities.isEmpty else { return }
        var notes = Notes()
        for activity in activities {
            for address in activity.parties.distinct where addresses.contains(address) {
                try inspect(activity, for: address, noting: &notes)
            }
        }
        try books.database.transaction {
            for expected in notes.expected.values { try grants.saveNewUses(of: expected) }
            for (key, block, amount) in notes.allowances { try grants.save(allowance: amount, key, at: block) }
            for (address, nonce, hash) in notes.harmless {
                try AlarmTable(books.store).noteHarmless(hash, at: nonce, of: address, on: books.chainID)
            }
            for use in notes.safeNonces { try SafeNonceUseTable(books: books).save(use) }
            for payee in notes.payees { try PayeeTable(books.store).remember(payee: payee) }
        }
    }

    /// Without its receipt a transaction still shows whether its nonce went to a draft of ours.
    package func inspect(withoutReceipts transactions: [BlockTransaction]) throws {
        for transaction in transactions {
            let (sender, nonce) = (transaction.listed.sender, transaction.listed.nonce)
            let wasWatched: Bool = transaction.block ?? 0 > starts[sender] ?? .max
            guard wasWatched, let account = states.accounts[sender] else { continue }
            if try PaymentTable(books.store).draft(behind: transaction.listed) != nil {
                try OpenQuestionTable(books: books).close(nonce: nonce, of: sender)
            } else if try books.nonceUses.uses(of: nonce..<nonce + 1, by: sender).isEmpty {
                try raise([StateRules(address: sender, account: account, head: states.head).alarm(forNonce: nonce)])
            }
        }
    }

    /// Coin leaves an account without code only by its nonce. One with code can be emptied by anybody's transaction.
    package func inspect(remainders: [Checkpoint]) throws {
        var expected: [Address: ExpectedOutflows] = [:]
        let code = CodeHistory(books, upTo: states)
        for checkpoint in remainders {
            let address: Address = checkpoint.holding.address
            guard let remainder = checkpoint.remainder, remainder.isNegative else { continue }
            guard
                let previous = try CheckpointTable(books).checkpoint(of: checkpoint.holding, before: checkpoint.block),
                previous.block >= starts[address] ?? .max
            else { continue }
            guard try code.mayHaveHadCode(address, since: previous.block + 1) else { continue }
            let drafted: UInt256 = try coinDrawnByOurCalls(from: address, after: previous.block, upTo: checkpoint.block)
            guard let loss = remainder.magnitude.minus(drafted), loss > 0 else { continue }
            var outflows: ExpectedOutflows = try expected[address] ?? expectedOutflows(of: address)
            defer { expected[address] = outflows }
            if outflows.explainsLoss(ofCoin: loss, at: checkpoint.block) { continue }
            let alarm = NewAlarm(
                kind: .coinSent, address: address, description: "lost \(assets.coin.format(loss))",
                deduplicationKey: "coin \(checkpoint.block)", block: checkpoint.block, time: checkpoint.time,
                amount: loss)
            try raise([alarm])
        }
        for outflows in expected.values { try grants.saveNewUses(of: outflows) }
    }

    func expectedOutflows(of address: Address) throws -> ExpectedOutflows {
        try grants.expectedOutflows(of: address, takesSafeTx: hasCode(address) && !isSafe(address))
    }

    private func inspect(_ activity: Activity, for address: Address, noting notes: inout Notes) throws {
        let block: UInt64 = activity.stamp.number
        let wasWatched: Bool = block > starts[address] ?? .max
        let approvals: [TokenEvent] = activity.events.map(\.event).filter {
            $0.from == address && $0.kind == .allowance && assets.tokens[$0.token] != nil
        }
        if let start = safeStarts[address] {
            try inspect(
                SafeTransactionRules(activity: activity, safe: address), wasWatched: block > start, noting: &notes)
        }
        for (part, draft) in try wasWatched ? parts(of: activity, for: address) : [] {
            try judge(part, for: address, draft: draft, approvals: approvals, noting: &notes)
        }
        if activity.sender == address, activity.payment != nil || !wasWatched, let payee = activity.payee {
            notes.payees.append(payee)
        }
        notes.allowances += approvals.map { (AllowanceKey(of: $0), block, $0.amount) }
    }

    private func inspect(_ rules: SafeTransactionRules, wasWatched: Bool, noting notes: inout Notes) throws {
        let (safe, hash): (Address, Hash) = (rules.safe, rules.activity.hash)
        notes.payees += rules.payees(wasWatched: wasWatched)
        guard wasWatched else { return }
        try raise(rules.alarms)
        notes.safeNonces += InspectedSafeNonce.all(in: rules.activity).filter { $0.safe == safe }
        for executed in rules.transactions where executed.standing == .ours {
            guard let nonce = executed.transaction?.nonce else { continue }
            notes.harmless.append((safe, .safeNonce(nonce), hash))
            let isNews: Bool = try SafeNonceUseTable(books: books).uses(of: nonce..<nonce + 1, by: safe, after: 0)
                .isEmpty
            guard executed.wasDiscarded, isNews else { continue }
            warn("The Safe transaction \(executed.safeTxHash) was discarded, and has been executed all the same.")
        }
    }

    /// What a Safe does is judged by its own transactions, and never by the draft of the call that carried them.
    private func parts(of activity: Activity, for address: Address) throws -> [SafeTransactionRules.Part] {
        let safes: [Address] = activity.safes.actingSafes
        if safes.contains(address) { return try SafeTransactionRules(activity: activity, safe: address).parts() }
        guard !isSafe(address), let draft = try draft(behind: activity) else { return [(activity, nil)] }
        // A call that nobody could read may do as it likes with its own sender, but not with our other accounts.
        let takesPart: Bool = activity.sender == address || activity.executed?.transaction.call.to == address
        return [(activity, draft.isOpaque && !takesPart ? nil : draft.without(outflowsOf: safes))]
    }

    private func judge(
        _ activity: Activity, for address: Address, draft: DraftedOutflows?, approvals: [TokenEvent],
        noting notes: inout Notes
    ) throws {
        var allowances: [AllowanceKey: UInt256] = [:]
        for key in approvals.map(AllowanceKey.init(of:)) {
            let noted: UInt256? = notes.allowances.last { $0.key == key }?.amount
            allowances[key] = try noted ?? grants.allowance(key, at: activity.stamp.number)
        }
        let rules = TransactionRules(
            activity: activity, address: address, assets: assets, draft: draft, allowances: allowances)
        if rules.hasLosses, notes.expected[address] == nil {
            notes.expected[address] = try expectedOutflows(of: address)
        }
        var expected: ExpectedOutflows = notes.expected[address] ?? ExpectedOutflows(grants: [], uses: [:])
        let judgement: TransactionRules.Judgement = rules.judge(expecting: &expected)
        if rules.hasLosses { notes.expected[address] = expected }
        try raise(judgement.alarms)
        if judgement.alarms.isEmpty, let nonce = activity.nonce(of: address) {
            notes.harmless.append((address, .nonce(nonce), activity.hash))
        }
        for (token, echo) in judgement.echoes {
            warn(
                "Our payment \(activity.hash) was logged by both \(token) and \(echo). If one forwards to the other, "
                    + "the same funds are counted twice: remove one with `token remove`.")
        }
    }

    private func draft(behind activity: Activity) throws -> DraftedOutflows? {
        guard activity.payment != nil, let transaction = activity.executed?.transaction else { return nil }
        return try DraftedOutflows(
            of: transaction.call, from: transaction.listed.sender, on: books.chainID,
            transaction: transaction.listed.verified()?.transaction)
    }

    /// The most coin that transactions of ours, which called the account's own code, can have made it pay.
    private func coinDrawnByOurCalls(from address: Address, after start: UInt64, upTo end: UInt64) throws -> UInt256 {
        guard !isSafe(address) else { return 0 }
        var callers: [UUID] = []
        try MovementTable(books).forEachMovement(
            of: BalanceKey(address: address, asset: .coin), after: start, upTo: end
        ) { movement in
            if movement.asset == .coin, movement.recipient == address, let id = movement.payment { callers.append(id) }
        }
        return try PaymentTable(books.store).payments(withIDs: callers).reduce(0) {
            try $1.mostCoin(drawnFrom: address).plusOrMax($0)
        }
    }

    private func hasCode(_ address: Address) -> Bool { states.accounts[address]?.code.isEmpty == false }
}

extension Payment {
    /// The most coin that this can make an account with code pay, by calling it.
    func mostCoin(drawnFrom address: Address) throws -> UInt256 {
        guard transaction.call.to == address, !transaction.call.data.isEmpty else { return 0 }
        return try DraftedOutflows(of: transaction, from: sender, on: chainID).most(of: .coin)
    }
}
