import Accounts
import Books
import Codecs
import Database
import Ethereum
import Failures
import Node
import Payments

/// The first thing that a sync does: it compares nonces, code and balances with what they last were. It needs nothing
/// that a node can refuse, and raises its alarms before anything is stored.
package struct StateCheck {
    private let session: ChainSession
    private let states: AccountStates
    private let reader: ActivityReader
    private let detector: AlarmDetector
    private let baseline: Baseline
    private var investigation: Investigation
    private var safeChecks: [SafeCheck]
    private var questions: [OpenQuestion] = []
    private var isSaved: Bool = false

    private var books: Books { Books(session) }
    private var head: BlockRef { states.head }

    /// `trusted` is the newest block of which what we stored still holds.
    package init(
        _ session: ChainSession, states: AccountStates, reader: ActivityReader, detector: AlarmDetector, trusted: UInt64
    )
        throws
    {
        self.session = session
        self.states = states
        self.reader = reader
        self.detector = detector
        baseline = try Baseline(for: states, starts: detector.starts, trusted: trusted, asking: session)
        investigation = Investigation(session, reader: reader)
        safeChecks = try reader.safes.watched.values.compactMap { [baseline] safe in
            guard let now = reader.safes.states[safe.address] else { return nil }
            return try SafeCheck(
                of: safe, now: now, at: states.head, lastChecked: baseline.accounts[safe.address]?.block ?? trusted,
                trusted: trusted, in: session)
        }
    }

    /// Raises the alarms. Returns the failure if the database would not take what was learnt on the way.
    package mutating func run() throws -> Failure? {
        try investigation.trace(spansWithNewNonces)
        for index in safeChecks.indices { try safeChecks[index].trace(with: &investigation, reader: reader) }
        let fallen = baseline.balances.filter { states.balances.amounts[$0] ?? .max < $1.amount }.keys
        let suspect: [BalanceKey] = try fallen.filter { key in
            let canLeaveWithoutNonce: Bool = key.asset != .coin || mayHaveRunCode(key.address)
            return try canLeaveWithoutNonce && loss(of: key, trustingDrafts: true) > 0
        }
        var logSearch: Investigation.LogSearch = .failed
        if let start = suspect.map(baseline.lastChecked).min() {
            logSearch = try investigation.searchLogs(of: suspect, after: start)
        }
        let storageFailure: Failure? = try unlessStorageFails {
            try detector.inspect(activities, for: Set(states.accounts.keys))
        }
        let alarmed: Set<Address> = try judgeNoncesAndCode()
        var alarms: [NewAlarm] = []
        for index in safeChecks.indices { alarms += safeChecks[index].judge() }
        for key in fallen where key.asset != .coin {
            alarms += try judgeTokenFall(of: key, logSearch: suspect.contains(key) ? logSearch : .failed)
        }
        for key in fallen where key.asset == .coin && !alarmed.contains(key.address) {
            alarms += try judgeCoinFall(of: key)
        }
        if !alarms.isEmpty { try requireHeadUnlessUnreachable() }
        try detector.raise(alarms)
        return storageFailure
    }

    /// Makes the head's state the baseline of the next check.
    package mutating func save() throws {
        try books.database.transaction {
            try BlockTable(books).remember(head)
            try ActivityWriter(books).save(activities, for: Set(states.accounts.keys))
            for (block, accounts) in baseline.openings { try AccountStateTable(books).saveChanged(accounts, at: block) }
            try AccountStateTable(books).saveChanged(states.accounts, at: head.number)
            try CheckpointTable(books).saveChanged(states.balances.amounts, at: head)
            try OpenQuestionTable(books: books).add(questions)
            for check in safeChecks { try check.save() }
            try LastBalanceTable(session.store).saveLastKnown(
                states.balances.amounts, at: head.number, on: books.chainID, ifChanged: true)
            for token in states.balances.unreadable {
                try LastBalanceTable(session.store).forgetLastKnown(of: token, on: books.chainID)
            }
            guard states.failure == nil, reader.safes.failure == nil else { return }
            try AlarmTable(session.store).recordCheck(at: head.number, on: books.chainID)
        }
        isSaved = true
    }

    /// After a catch-up, raises an alarm for each open question that the books have not answered.
    package func settleQuestions(readFrom fromBlock: UInt64?) throws {
        try QuestionSettlement(detector: detector, states: states, fromBlock: fromBlock).run(
            alsoFor: isSaved ? [] : questions)
        for var check in safeChecks where check.isOpen {
            let isRead: Bool = try QuestionSettlement.Progress(of: books).hasRead(check.safe, upTo: head.number)
            try check.settle(isRead: isRead, wasSaved: isSaved, raisingBy: detector)
        }
    }

    private var activities: [Activity] { investigation.activities.values.inChainOrder }

    /// Only the nonces of these spans are searched for, so their balances are left at zero.
    private var spansWithNewNonces: [StateSpan] {
        states.accounts.compactMap { address, account in
            guard let before = baseline.accounts[address], let nonce = before.nonce, nonce < account.nonce,
                !account.code.isContract, head.number > 0
            else { return nil }
            return StateSpan(
                of: address, from: StatePoint(block: min(before.block, head.number - 1), nonce: nonce, balance: 0),
                to: StatePoint(block: head.number, nonce: account.nonce, balance: 0))
        }
    }

    /// Returns the addresses that have an alarm for it.
    private mutating func judgeNoncesAndCode() throws -> Set<Address> {
        var alarms: [NewAlarm] = []
        for (address, account) in states.accounts {
            let nonces: [UInt64: StateRules.OpenNonce] = investigation.openNonces[address] ?? [:]
            let earlierCode: Hash? = baseline.accounts[address]?.codeHash
            guard !nonces.isEmpty || (earlierCode != nil && earlierCode != account.code.hash) else { continue }
            let rules = StateRules(address: address, account: account, head: head, isSafe: detector.isSafe(address))
            let judgement: StateRules.NonceJudgement = rules.judge(
                nonces,
                authorizations: try DraftedAuthorizations(session.store).authorizations(of: address, on: books.chainID),
                earlierCode: earlierCode)
            alarms += judgement.alarms
            questions += judgement.unverified.map {
                OpenQuestion(address: address, subject: .nonce($0), block: head.number)
            }
        }
        try detector.raise(alarms)
        return Set(alarms.map(\.address))
    }

    private mutating func judgeTokenFall(of key: BalanceKey, logSearch: Investigation.LogSearch) throws -> [NewAlarm] {
        // Where the logs show all that a token did, the rest of its fall is its own arithmetic, such as a rebase.
        guard logSearch != .complete, try loss(of: key, trustingDrafts: false) > 0 else { return [] }
        let loss: UInt256 = try loss(of: key, trustingDrafts: true)
        if loss > 0, logSearch == .failed { return alarms(forLoss: loss, of: key) }
        askAboutFall(of: key)
        return []
    }

    private mutating func judgeCoinFall(of key: BalanceKey) throws -> [NewAlarm] {
        let loss: UInt256 = try loss(of: key, trustingDrafts: true)
        guard loss > 0 else { return [] }
        guard mayHaveRunCode(key.address) else { return alarmsForOverdrawnDrafts(of: key.address) }
        var expected: ExpectedOutflows = try detector.expectedOutflows(of: key.address)
        if loss > expected.mostCoin { return alarms(forLoss: loss, of: key) }
        // Income beside a Safe's payment hides its amount until the books are up to date.
        if !expected.explainsLoss(ofCoin: loss, at: head.number) { askAboutFall(of: key) }
        return []
    }

    /// More left than the drafts could take, so one of their nonces went to another transaction.
    private func alarmsForOverdrawnDrafts(of address: Address) -> [NewAlarm] {
        let unverified = investigation.openNonces[address]?.filter { $1 == .unverified }.keys
        guard let nonce = unverified?.min(), let rules = rules(for: address) else { return [] }
        return [rules.alarm(forNonce: nonce)]
    }

    private func alarms(forLoss loss: UInt256, of key: BalanceKey) -> [NewAlarm] {
        guard let rules = rules(for: key.address) else { return [] }
        let unit: Denomination = detector.assets.unit(of: key.asset)
        return [rules.alarm(forLoss: loss, of: key.asset, in: unit, after: baseline.lastChecked(key))]
    }

    private mutating func askAboutFall(of key: BalanceKey) {
        guard let before = baseline.balances[key], let now = states.balances.amounts[key] else { return }
        let fall = OpenQuestion.Fall(asset: key.asset, after: before.block, before: before.amount, now: now)
        questions.append(OpenQuestion(address: key.address, subject: .fall(fall), block: head.number))
    }

    private func rules(for address: Address) -> StateRules? {
        states.accounts[address].map { StateRules(address: address, account: $0, head: head) }
    }

    /// A balance falls too when the block that paid it is replaced while we read.
    private func requireHeadUnlessUnreachable() throws {
        do {
            try reader.requireSameHead()
        } catch let failure as Failure where failure.isAboutServer {
            session.observer.warn("\(failure.cause), so a fallen balance is an alarm without a second look.")
        }
    }

    private func mayHaveRunCode(_ address: Address) -> Bool {
        let hadCode: Bool = baseline.accounts[address]?.codeHash.map { $0 != AccountCode([]).hash } ?? false
        return hadCode || states.accounts[address]?.code.isEmpty == false
    }

    /// How much of the holding's fall is still unaccounted for. With `trustingDrafts`, our drafts whose receipts are
    /// unread count as if they had taken all that they could.
    private func loss(of holding: BalanceKey, trustingDrafts: Bool) throws -> UInt256 {
        guard let before = baseline.balances[holding], let now = states.balances.amounts[holding] else { return 0 }
        var movements: [Movement] = activities.filter { $0.stamp.number > before.block }.flatMap {
            $0.movements(of: holding.address)
        }
        try MovementTable(books).forEachMovement(of: holding, after: before.block, upTo: head.number) { movement in
            if movement.hash.flatMap({ investigation.activities[$0] }) == nil { movements.append(movement) }
        }
        return StateRules.loss(
            from: before.amount, to: now, movements: movements, of: holding.asset,
            draftedAtMost: trustingDrafts
                ? try mostTakenByUnreadDrafts(from: holding).plusOrMax(mostDrawnByOurCalls(from: holding)) : 0)
    }

    /// Of the drafts at one nonce only one can have been mined.
    private func mostTakenByUnreadDrafts(from holding: BalanceKey) throws -> UInt256 {
        var mostByNonce: [UInt64: UInt256] = [:]
        for draft in investigation.unreadDrafts where draft.sender == holding.address {
            guard investigation.openNonces[draft.sender]?[draft.nonce] != .foreign else { continue }
            let most: UInt256 =
                try holding.asset.contract.map { token in
                    try DraftedOutflows(of: draft.transaction, from: draft.sender, on: draft.chainID).most(
                        of: .token(token))
                } ?? draft.worstCaseCost()
            mostByNonce[draft.nonce] = max(most, mostByNonce[draft.nonce] ?? 0)
        }
        let ofSafe: UInt256? = try safeChecks.first { $0.safe == holding.address }?.mostTakenByUnverifiedDrafts(
            of: holding.asset)
        return mostByNonce.values.reduce(ofSafe ?? 0) { $0.plusOrMax($1) }
    }

    /// Before Amsterdam no receipt shows the coin that an account's code pays when we call it. A Safe's rows
    /// are booked, so they must not be excused again.
    private func mostDrawnByOurCalls(from holding: BalanceKey) throws -> UInt256 {
        guard holding.asset == .coin, mayHaveRunCode(holding.address), !detector.isSafe(holding.address) else {
            return 0
        }
        let mined: [Payment] = try PaymentTable(session.store).payments(withIDs: activities.compactMap(\.payment))
        return try (mined + investigation.unreadDrafts).reduce(0) {
            try $1.mostCoin(drawnFrom: holding.address).plusOrMax($0)
        }
    }
}
