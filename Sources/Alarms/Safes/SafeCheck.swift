import Accounts
import Books
import Codecs
import Database
import Ethereum
import Node
import Payments
import Platform

/// Compares one Safe's nonce and settings with their baseline, and gathers what the rules need to judge a change.
///
/// A change that a draft may explain keeps the baseline where it is. So each later check judges it again, until its
/// execution is found or it has become an alarm.
struct SafeCheck {
    private static let maxNoncesTraced: Int = 10

    private let session: ChainSession
    private let rules: SafeStateRules
    /// The block at which the baseline was stored, or nil if it was read only now.
    private let storedAt: UInt64?
    /// The transactions that we know at the used nonces.
    private var drafts: [UInt64: [KnownSafeTransaction]]
    private var inspected: [UInt64: InspectedSafeNonce] = [:]
    private(set) var isOpen: Bool = false

    var safe: Address { rules.safe }
    private var books: Books { Books(session) }
    private var baselines: SafeBaselineTable { SafeBaselineTable(session.store, on: books.chainID) }

    /// `lastChecked` is the block up to which the address has been judged, and `trusted` the newest of which what we
    /// stored still holds. There is nothing to compare while the node is behind the block at which the Safe was added.
    init?(
        of safe: Safe, now: SafeState, at head: BlockRef, lastChecked: UInt64, trusted: UInt64, in session: ChainSession
    ) throws {
        let baselines = SafeBaselineTable(session.store, on: safe.chainID)
        guard try baselines.firstBlock(of: safe.address) ?? 0 <= head.number else { return nil }
        let stored: SafeBaseline? = try baselines.baseline(of: safe.address, upTo: trusted)
        var before: SafeBaseline = try stored ?? Self.opening(of: safe, at: lastChecked, now: now, in: session)
        // A baseline is stored only when it changes.
        if before.askedAt == nil { before.block = max(before.block, lastChecked) }
        self.session = session
        rules = SafeStateRules(safe: safe.address, before: before, now: now, head: head)
        storedAt = stored?.block
        drafts = Dictionary(
            grouping: try KnownSafeTransactions(session.store).transactions(
                of: safe.address, nonces: rules.usedNonces, on: safe.chainID), by: \.transaction.nonce)
    }

    /// Looks for the executions by the hashes that we have, then in the logs, and then by bisecting the nonce.
    mutating func trace(with investigation: inout Investigation, reader: ActivityReader) throws {
        guard rules.before.state != rules.now else { return }
        let likely: [Hash] = try storedUses().map(\.hash) + drafts.values.joined().flatMap(\.likelyExecutions)
        try investigation.read { try reader.minedTransactions(likely.distinct) }
        try noteUses(in: investigation)
        guard firstOpenNonce(from: 0) != nil || rules.usedNonces.isEmpty else { return }
        _ = try investigation.searchLogs(of: [BalanceKey(address: safe, asset: .coin)], after: rules.before.block)
        try noteUses(in: investigation)

        let search = SafeExecutionSearch(node: session.node, safe: safe, head: reader.head.number)
        var lowest: UInt64 = 0
        for _ in 0..<Self.maxNoncesTraced {
            guard let nonce = firstOpenNonce(from: lowest) else { return }
            lowest = nonce + 1
            guard
                let found = try investigation.attempt({ try search.block(thatUsed: nonce, after: rules.before.block) })
            else { return }
            if found.isCertain { try trace(nonce, in: found.number, by: search, reader: reader, with: &investigation) }
        }
    }

    /// The alarms that need not wait for the catch-up.
    mutating func judge() -> [NewAlarm] {
        let judgement: SafeStateRules.Judgement = rules.judge(uses, mayWait: true)
        isOpen = judgement.isOpen
        return judgement.alarms
    }

    /// The most that our transactions can have taken whose executions are unread. Only one at each nonce can have run.
    func mostTakenByUnverifiedDrafts(of asset: AssetID) throws -> UInt256 {
        try drafts.filter { inspected[$0.key] == nil }.values.reduce(0) { sum, rivals in
            let amounts: [UInt256] = try rivals.map { known in
                let transaction: SafeTransaction = known.transaction
                guard transaction.gasTerms.gasPrice == 0 else { return .max }
                return try DraftedOutflows(of: transaction.call.plainCalls(of: safe), in: transaction).most(of: asset)
            }
            return sum.plusOrMax(amounts.max() ?? 0)
        }
    }

    func save() throws {
        guard !isOpen else { return try baselines.hold(rules.before, of: safe) }
        if storedAt == nil { try baselines.save(rules.before, of: safe) }
        guard rules.before.state != rules.now || rules.before.askedAt != nil else { return }
        try baselines.advance(to: SafeBaseline(state: rules.now, block: rules.head.number), of: safe)
    }

    /// After a catch-up, decides what was left open. `isRead` says whether the books have reached the head.
    mutating func settle(isRead: Bool, wasSaved: Bool, raisingBy detector: AlarmDetector) throws {
        for use in try storedUses() { inspected[use.nonce] = use }
        let verdict: OpenQuestion.Verdict = OpenQuestion.verdict(
            given: isRead ? .unexplained : .unread, askedAt: wasSaved ? rules.before.askedAt ?? Clock.now : nil,
            now: Clock.now)
        let judgement: SafeStateRules.Judgement = rules.judge(uses, mayWait: verdict == .wait)
        isOpen = judgement.isOpen
        try detector.raise(judgement.alarms)
        // Nothing would take a baseline out again whose block has been replaced meanwhile.
        guard !isOpen, wasSaved, !detector.hasUnstoredAlarms, try BlockTable(books).remembers(rules.head) else {
            return
        }
        try unlessStorageFails { try books.database.transaction { try save() } }
    }

    private var uses: [UInt64: SafeStateRules.NonceUse] {
        func calls(_ known: KnownSafeTransaction) -> [SafeCall] { known.transaction.call.plainCalls(of: safe) ?? [] }

        var uses: [UInt64: SafeStateRules.NonceUse] = drafts.mapValues { .unverified($0.map(calls)) }
        for (nonce, use) in inspected {
            let ours: KnownSafeTransaction? = drafts[nonce]?.first { $0.transaction.hash == use.ownSafeTxHash }
            uses[nonce] = .inspected(ours.map(calls) ?? [])
        }
        return uses
    }

    private func firstOpenNonce(from lowest: UInt64) -> UInt64? {
        rules.usedNonces.clamped(to: lowest..<UInt64.max).first { inspected[$0] == nil }
    }

    private func storedUses() throws -> [InspectedSafeNonce] {
        try SafeNonceUseTable(books: books).uses(of: rules.usedNonces, by: safe, after: storedAt ?? rules.before.block)
    }

    private mutating func noteUses(in investigation: Investigation) throws {
        let found: [InspectedSafeNonce] = investigation.activities.values.flatMap(InspectedSafeNonce.all)
        for use in try storedUses() + found where use.safe == safe && rules.usedNonces.contains(use.nonce) {
            inspected[use.nonce] = use
        }
    }

    private mutating func trace(
        _ nonce: UInt64, in block: UInt64, by search: SafeExecutionSearch, reader: ActivityReader,
        with investigation: inout Investigation
    ) throws {
        let contents: [BlockContent] = try investigation.attempt { try reader.contents(of: [block]) } ?? []
        let direct: [BlockTransaction] = contents.flatMap(\.transactions).filter { $0.call.to == safe }
        try investigation.read { direct }
        try noteUses(in: investigation)
        guard inspected[nonce] == nil else { return }
        try investigation.read {
            let hashes: [Hash] = try search.executions(inBlock: block) ?? []
            return try reader.transactions(in: Dictionary(keepingFirst: hashes.map { ($0, block) }))
        }
        try noteUses(in: investigation)

        // Without receipts, the calldata can still show that the nonce went to another transaction than ours.
        let sent: [SafeTransaction] = direct.compactMap {
            SafeTransaction(executedBy: $0.call.data, safe: safe, chainID: books.chainID, nonce: nonce)
        }
        let isOursSent: Bool = drafts[nonce, default: []].contains { sent.contains($0.transaction) }
        let isOtherSent: Bool = sent.contains { other in
            !drafts.values.joined().contains { $0.transaction.call == other.call }
        }
        if inspected[nonce] == nil, isOtherSent, !isOursSent { drafts[nonce] = nil }
    }

    /// A reorganisation can take out the baseline with which the watch began.
    private static func opening(of safe: Safe, at block: UInt64, now: SafeState, in session: ChainSession) throws
        -> SafeBaseline
    {
        let read: SafeState? = try unlessServerFails {
            try SafeStorageReader(session).states(of: [safe.address], at: block)[safe.address]
        }.flatMap { $0 }
        if let read, read.singleton != .zero { return SafeBaseline(state: read, block: block) }
        if read == nil {
            session.observer.warn(
                "The node does not give the state of \(safe.name) at block \(block). It is compared with what was last "
                    + "read of it.")
        }
        let known: SafeState? = read == nil ? safe.state ?? safe.creation?.firstState : safe.creation?.firstState
        return SafeBaseline(state: known ?? safe.state ?? now, block: block)
    }
}
