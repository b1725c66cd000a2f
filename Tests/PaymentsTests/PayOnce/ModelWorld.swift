import Codecs
import Ethereum
import Failures
import TestSupport

@testable import Payments

/// A person who owes each of a few recipients one payment, a watcher, and a chain on which anyone may mine whatever
/// was signed. The person is careless, but never asks for a payment that the watcher shows as made or under way,
/// except by running a batch again.
struct ModelWorld: RandomStory {
    enum Step: CaseIterable {
        case send, pay, correctAndPay, editFile, reworkBatch, discard, discardBatch, speedup, cancel, status
        case sign, broadcast, signAndBroadcast, completeNewest
        case minePool, mineSignedBytes, otherWalletSends, dropPool, finalise, reorganise
        case backUp, restore, acknowledge
    }

    /// What the person keeps beside the watcher, and restores with it.
    struct Papers {
        /// The debts whose amount was corrected.
        var corrected: Set<Int> = []
        var files: [String: [(debt: Int, reference: String?)]] = [:]
        /// The debts that each batch has drafted.
        var drafted: [String: Set<Int>] = [:]
    }

    static let debts = 1...3
    private static let batches = ["june", "july"]

    var watcher = ModelWatcher()
    var papers = Papers()
    /// Every request that has left the watcher. Any of them may be signed at any time.
    private(set) var requests: [[Transaction]] = []
    private var responses: [[Transaction]] = []
    /// How often each debt was drafted with `--allow may-pay-twice`.
    private(set) var allowances: [Int: Int] = [:]
    /// The debts that `acknowledge` has shown as paid.
    private(set) var struckOff: Set<Int> = []
    private var backup: (home: ModelWatcher.Backup, papers: Papers)?
    var random: SeededGenerator
    /// Each seed favours other steps, which reaches deeper states than an even mix does.
    private var mix: [Step] = [.send, .send, .pay, .reworkBatch, .discard, .discardBatch, .completeNewest]
    var log: [String] = []
    /// Whether the debts are prices in dollars, which each draft converts at a rate of its own.
    private let isPriced: Bool

    init(seed: UInt64, isPriced: Bool = false) {
        self.isPriced = isPriced
        random = SeededGenerator(seed: seed)
        for step in Step.allCases { mix += Array(repeating: step, count: max(0, random.int(in: -1...2))) }
        for batch in Self.batches { for _ in 0..<2 { editFile(of: batch) } }
    }

    mutating func step() {
        if let step = pick(mix) { run(step) }
    }

    mutating func run(_ step: Step) {
        log.append("\(step)")
        watcher.feeCap = chance(2) ? 100 : 104
        do {
            try take(step)
        } catch {
            note("refused: \((error as? Failure)?.cause ?? "\(error)")")
        }
    }

    private mutating func take(_ step: Step) throws {
        let batch = Self.batches[chance(4) ? 1 : 0]
        switch step {
        case .send: if let debt = pick(Self.debts.filter(looksUnpaid)) { try send(debt, options: someOptions()) }
        case .pay: try pay(batch, correcting: nil)
        case .correctAndPay: try pay(batch, correcting: pick(papers.drafted[batch, default: []].sorted()))
        case .editFile: editFile(of: batch)
        case .discard: if let payment = somePayment() { try watcher.discard(Selection(payments: [payment])) }
        case .discardBatch: try discard(batch)
        case .reworkBatch:
            try discard(batch)
            editFile(of: batch)
            try pay(batch, correcting: nil)
        case .speedup, .cancel:
            if let payment = somePayment() { emit(try watcher.replace(payment, cancelling: step == .cancel)) }
        case .status: watcher.refresh(watcher.unfinished)
        case .sign: if let request = pick(requests) { responses.append(request) }
        case .broadcast: if let response = pick(responses) { try broadcast(response) }
        case .signAndBroadcast, .completeNewest:
            guard let request = requests.last else { return }
            responses.append(request)
            try broadcast(request)
            guard step == .completeNewest else { return }
            watcher.chain.minePool()
            watcher.chain.finalise()
        case .minePool: watcher.chain.minePool()
        case .mineSignedBytes:
            let next = watcher.chain.latestNonce
            guard let transaction = pick(responses.joined().filter { $0.nonce == next }) else { return }
            let succeeds = !chance(4)
            note(transaction.summary + (succeeds ? "" : ", reverted"))
            watcher.chain.mine(transaction, succeeding: succeeds)
        case .otherWalletSends:
            watcher.chain.submit(Sample.transaction(Sample.transfer(to: 99, 1).call, nonce: watcher.chain.latestNonce))
        case .dropPool: watcher.chain.pool = [:]
        case .finalise: watcher.chain.finalise()
        case .reorganise: watcher.chain.reorganise(depth: random.int(in: 1...3))
        case .backUp:
            watcher.refresh(watcher.unfinished)
            backup = (watcher.backup, papers)
        case .restore: restore()
        case .acknowledge: acknowledge()
        }
    }

    mutating func send(_ debt: Int, options: DraftOptions) throws {
        note("debt \(debt)")
        guard !isPriced else {
            // `send` knows no price, so a single debt goes in a batch of its own.
            let batch = "single \(requests.count)"
            let row = try row(transfer(for: debt, by: papers), reference: nil, in: batch)
            return emit(try watcher.pay([row], batch: batch, options: options), under: options)
        }
        emit(try watcher.send(Order(transfer(for: debt, by: papers).call), options: options), under: options)
    }

    private mutating func pay(_ batch: String, correcting debt: Int?) throws {
        var edited = papers
        let file = papers.files[batch, default: []].filter { mayList($0.debt, as: $0.reference, in: batch) }
        if let row = file.first(where: { $0.debt == debt }) {
            // Nothing can tie a new amount to a payment that another batch knows by another reference.
            let others = payments(of: row.debt).filter { $0.batch != batch }
            if others.allSatisfy({ $0.hasNoReference(but: row.reference) }) { edited.corrected.insert(row.debt) }
        }
        let rows = try file.map { try row(transfer(for: $0.debt, by: edited), reference: $0.reference, in: batch) }
        guard !rows.isEmpty else { return }
        note("\(batch) \(zip(file, rows).map { "\($1.payment.amount) to \($0.debt) as \($0.reference ?? "-")" })")
        let options = someOptions()
        let drafted = try watcher.pay(rows, batch: batch, options: options)
        emit(drafted, under: options)
        papers = edited
        papers.drafted[batch, default: []].formUnion(drafted.compactMap(\.transaction.debt))
    }

    /// A batch is drafted behind another draft. That one is discarded, and its nonce goes to a payment of the batch's
    /// row. The person then gives up the batch, and has its nonce used for good.
    mutating func payRowByHandAtFreedNonce() throws {
        let (options, row) = (DraftOptions(), transfer(for: 1, by: papers))
        let ahead = try watcher.send(Order(Sample.transfer(to: 97, 1).call), options: options)
        papers.files["june"] = [(1, "1")]
        papers.drafted["june"] = [1]
        // The row's request is left out of `requests`, since with it the person has asked for the debt twice.
        _ = try watcher.pay([Sample.row(row, reference: "1", in: "june")], batch: "june", options: options)
        try watcher.discard(Selection(payments: ahead))
        try send(1, options: options)
        run(.completeNewest)
        try discard("june")
        emit(try watcher.send(Order(Sample.transfer(to: 96, 1).call), options: options), under: options)
        run(.completeNewest)
        do {
            try pay("june", correcting: nil)
        } catch let failure as Failure where failure.code == .mayPayTwice {
            note("refused: \(failure.cause)")
        }
    }

    private mutating func discard(_ batch: String) throws {
        note("discards \(batch)")
        let payments = watcher.payments.filter { $0.belongs(to: batch) }.withoutSuperseded
        try watcher.discard(Selection(payments: payments, batch: batch))
    }

    /// Adds or removes a row, or hands out the references anew. They are few, so that they are reused.
    private mutating func editFile(of batch: String) {
        var file = papers.files[batch, default: []]
        let debt = random.int(in: Self.debts)
        let isListed = file.contains { $0.debt == debt }
        file = isListed ? file.filter { $0.debt != debt } : file + [(debt, nil)]
        if chance(2) { file.shuffle(using: &random) }
        let isNumbered = !chance(3)
        papers.files[batch] = file.enumerated().map { ($1.debt, isNumbered ? "\($0 + 1)" : nil) }
    }

    /// A backup cannot know of later requests, so the person destroys them, as the manual says. Those that are mined
    /// or next in the pool stay where they are.
    private mutating func restore() {
        guard let backup else { return }
        watcher.restore(backup.home)
        papers = backup.papers
        let known = Set(watcher.payments.flatMap(\.attempts).map(\.transaction))
        requests = requests.map { $0.filter(known.contains) }
        responses = responses.map { $0.filter(known.contains) }
        let pendingCount = watcher.chain.pendingCount
        watcher.chain.pool = watcher.chain.pool.filter { $0.key < pendingCount || known.contains($0.value) }
    }

    mutating func acknowledge() { struckOff.formUnion(watcher.acknowledge().compactMap(\.debt)) }

    private mutating func broadcast(_ response: [Transaction]) throws {
        let allowsDiscarded = chance(8)
        note("\(response.map(\.summary).distinct)\(allowsDiscarded ? " --allow discarded" : "")")
        try watcher.broadcast(response, allowingDiscarded: allowsDiscarded)
    }

    private mutating func emit(_ drafted: [Payment], under options: DraftOptions) {
        emit(drafted.flatMap(\.attempts).map(\.transaction))
        guard options.allowed.contains(.mayPayTwice) else { return }
        note("--allow may-pay-twice")
        for debt in drafted.compactMap(\.transaction.debt) { allowances[debt, default: 0] += 1 }
    }

    private mutating func emit(_ request: [Transaction]) {
        guard !request.isEmpty else { return }
        note("drafts \(request.map(\.summary).distinct)")
        requests.append(request)
    }

    // What the person believes.

    private func looksUnpaid(_ debt: Int) -> Bool {
        !struckOff.contains(debt) && payments(of: debt).allSatisfy(\.looksLost)
    }

    /// A payment under another reference is another invoice, so listing the debt again would be asking twice.
    private func mayList(_ debt: Int, as reference: String?, in batch: String) -> Bool {
        guard !struckOff.contains(debt), papers.drafted[batch, default: []].contains(debt) else {
            return looksUnpaid(debt)
        }
        return payments(of: debt).allSatisfy { $0.batch == batch || $0.looksLost || $0.hasNoReference(but: reference) }
    }

    private func payments(of debt: Int) -> [Payment] { watcher.payments.filter { $0.transaction.debt == debt } }

    /// The debts are for equal amounts, so that an amount alone tells nothing.
    private func transfer(for debt: Int, by papers: Papers) -> Transfer {
        Sample.transfer(to: debt, papers.corrected.contains(debt) ? 11 : 10)
    }

    // Chance.

    /// The rates include 10 and 11, so that a corrected price can come to the same amount as the old one.
    private mutating func row(_ owed: Transfer, reference: String?, in batch: String) throws -> Payout {
        guard isPriced else { return Sample.row(owed, reference: reference, in: batch) }
        return try Sample.row(owed, reference: reference, in: batch, rate: random.int(in: 9...11))
    }

    private mutating func someOptions() -> DraftOptions {
        var options = DraftOptions()
        options.feeBumps = chance(5) ? 1 : 0
        if chance(25) { options.allowed = [.mayPayTwice] }
        return options
    }

    private mutating func somePayment() -> Payment? {
        let payment = pick(watcher.payments.filter { $0.state != .final })
        if let payment { note("\(payment.transaction.summary), \(payment.state)") }
        return payment
    }
}

extension Transaction {
    /// The debt that it pays, if any.
    var debt: Int? { call.to.map { Int($0.lookalikeKey & 0xff) }.flatMap { ModelWorld.debts.contains($0) ? $0 : nil } }

    var summary: String { "\(debt.map { "\(call.value) to \($0)" } ?? "nothing owed") at \(nonce)" }
}

extension DraftedPayment {
    var looksLost: Bool { isDiscarded || failedOrReplaced || status == .dropped }

    /// The references that the person writes are single digits.
    func hasNoReference(but reference: String?) -> Bool {
        claims.reference?.count != 1 || claims.reference == reference
    }
}
