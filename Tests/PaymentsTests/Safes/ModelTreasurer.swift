import Codecs
import Ethereum
import Failures
import TestSupport

@testable import Payments

/// A treasurer who owes each of a few recipients one payment from a Safe. Whatever has left the watcher may be signed
/// by enough owners and executed by anyone, and its token may return false for any row. Like the person in
/// `ModelWorld`, the treasurer is careless, but asks again for what the watcher shows as made or under way only by
/// running a batch again.
struct ModelTreasurer: RandomStory {
    enum Step: CaseIterable {
        case send, pay, correctAndPay, editFile, reworkBatch, discard, discardBatch, reject, status, sign
        case executeAny, completeNewest, coOwnersExecute, finalise, reorganise
    }

    static let debts = 1...4
    private static let batches = ["june", "july"]

    var safe = ModelSafe()
    /// Every transaction that has left the watcher.
    private(set) var emitted: [SafeProposal] = []
    /// How often each debt was drafted with `--allow may-pay-twice`.
    private(set) var allowances: [Int: Int] = [:]
    var log: [String] = []
    private var corrected: Set<Int> = []
    private var files: [String: [(debt: Int, reference: String?)]] = [:]
    /// The debts that each batch has drafted.
    private var drafted: [String: Set<Int>] = [:]
    var random: SeededGenerator
    private var mix: [Step] = [.send, .pay, .pay, .reworkBatch, .discard, .discardBatch, .executeAny]
    /// Whether the debts are prices, which each draft converts at a rate of its own.
    private let isPriced: Bool

    init(seed: UInt64, isPriced: Bool = false) {
        self.isPriced = isPriced
        random = SeededGenerator(seed: seed)
        for step in Step.allCases { mix += Array(repeating: step, count: max(0, random.int(in: -1...2))) }
        for batch in Self.batches { for _ in 0..<3 { editFile(of: batch) } }
    }

    mutating func step() {
        if let step = pick(mix) { run(step) }
    }

    mutating func run(_ step: Step) {
        log.append("\(step)")
        if chance(4) { safe.capacity = random.int(in: 1...4) }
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
        case .correctAndPay: try pay(batch, correcting: pick(drafted[batch, default: []].sorted()))
        case .editFile: editFile(of: batch)
        case .discard: if let chosen = someProposal() { try safe.discard { $0.hash == chosen.hash } }
        case .discardBatch, .reworkBatch:
            note("discards \(batch)")
            try safe.discard(batch: batch) { $0.batch == batch }
            guard step == .reworkBatch else { return }
            editFile(of: batch)
            try pay(batch, correcting: nil)
        case .reject: if let chosen = someProposal() { emit(safe.reject(chosen), under: DraftOptions()) }
        case .status: safe.refresh()
        case .sign:
            if let chosen = someProposal() { try safe.takeSignature(for: chosen.hash, allowingDiscarded: chance(8)) }
        case .executeAny:
            if let next = pick(emitted.filter { $0.nonce == safe.nonce }) { execute(next, mayReturnFalse: true) }
        case .completeNewest:
            if let next = emitted.last(where: { $0.nonce == safe.nonce }) { execute(next, mayReturnFalse: false) }
            safe.finalCount = safe.blocks.count
        case .coOwnersExecute:
            // Co-owners may have drafted some of the same rows for this nonce, in a transaction that we never saw.
            let twin = pick(emitted.filter { $0.nonce == safe.nonce })?.rows.compactMap(\.transfer) ?? []
            let paid = twin.filter { $0.debt != nil && chance(2) }
            note("pays \(paid.compactMap(\.debt))")
            safe.blocks.append(ModelSafe.Block(hash: Hash(word: 1), paid: paid))
        case .finalise: safe.finalCount = safe.blocks.count
        case .reorganise: safe.blocks.removeLast(min(random.int(in: 1...3), safe.blocks.count - safe.finalCount))
        }
    }

    mutating func execute(_ proposal: SafeProposal, mayReturnFalse: Bool) {
        let transfers = proposal.rows.compactMap(\.transfer)
        let unpaid = transfers.filter { _ in mayReturnFalse && chance(4) }
        note("\(proposal.summary), false for \(unpaid.compactMap(\.debt))")
        safe.blocks.append(
            ModelSafe.Block(hash: proposal.hash, paid: transfers.filter { !unpaid.contains($0) }, unpaid: unpaid))
    }

    mutating func send(_ debt: Int, options: DraftOptions) throws {
        note("debt \(debt)")
        guard !isPriced else {
            // `send` knows no price, so a single debt goes in a batch of its own.
            let (owed, batch) = (transfer(for: debt, corrected: corrected), "single \(emitted.count)")
            let row = try SampleSafe.row(owed, reference: nil, in: batch, rate: someRate())
            return emit(try safe.pay([row], batch: batch, options: options), under: options)
        }
        emit(try safe.send(Order(transfer(for: debt, corrected: corrected).call), options: options), under: options)
    }

    private mutating func pay(_ batch: String, correcting debt: Int?) throws {
        var edited = corrected
        let file = files[batch, default: []].filter { mayList($0.debt, as: $0.reference, in: batch) }
        if let row = file.first(where: { $0.debt == debt }) {
            // Nothing can tie a new amount to a payment that another batch knows by another reference.
            let others = rows(of: row.debt).filter { $0.batch != batch }
            if others.allSatisfy({ $0.hasNoReference(but: row.reference) }) { edited.insert(row.debt) }
        }
        let rate = someRate()
        let payouts = try file.map {
            try SampleSafe.row(
                transfer(for: $0.debt, corrected: edited), reference: $0.reference, in: batch, rate: rate)
        }
        guard !payouts.isEmpty else { return }
        note("\(batch) \(zip(file, payouts).map { "\($1.payment.amount) to \($0.debt) as \($0.reference ?? "-")" })")
        let options = someOptions()
        let new = try safe.pay(payouts, batch: batch, options: options)
        emit(new, under: options)
        corrected = edited
        drafted[batch, default: []].formUnion(new.flatMap(\.debts))
    }

    /// Adds or removes a row, or hands out the references anew. They are few, so that they are reused.
    private mutating func editFile(of batch: String) {
        var file = files[batch, default: []]
        let debt = random.int(in: Self.debts)
        file = file.contains { $0.debt == debt } ? file.filter { $0.debt != debt } : file + [(debt, nil)]
        if chance(2) { file.shuffle(using: &random) }
        let isNumbered = !chance(3)
        files[batch] = file.enumerated().map { ($1.debt, isNumbered ? "\($0 + 1)" : nil) }
    }

    private mutating func emit(_ new: [SafeProposal], under options: DraftOptions) {
        note("drafts \(new.map(\.summary))")
        emitted += new
        guard options.allowed.contains(.mayPayTwice) else { return }
        note("--allow may-pay-twice")
        for debt in new.flatMap(\.debts) { allowances[debt, default: 0] += 1 }
    }

    // What the treasurer believes.

    private func looksUnpaid(_ debt: Int) -> Bool { rows(of: debt).allSatisfy(\.looksLost) }

    /// A payment under another reference is another invoice, so listing the debt again would be asking twice.
    private func mayList(_ debt: Int, as reference: String?, in batch: String) -> Bool {
        guard drafted[batch, default: []].contains(debt) else { return looksUnpaid(debt) }
        return rows(of: debt).allSatisfy { $0.batch == batch || $0.looksLost || $0.hasNoReference(but: reference) }
    }

    private func rows(of debt: Int) -> [SafeRow] { safe.rows.filter { $0.transfer?.debt == debt } }

    /// The debts are for equal amounts, so that an amount alone tells nothing.
    private func transfer(for debt: Int, corrected: Set<Int>) -> Transfer {
        SampleSafe.transfer(to: debt, corrected.contains(debt) ? 11 : 10)
    }

    // Chance.

    private mutating func someRate() -> Int? { isPriced ? random.int(in: 9...11) : nil }

    private mutating func someOptions() -> DraftOptions {
        var options = DraftOptions()
        if chance(25) { options.allowed = [.mayPayTwice] }
        return options
    }

    private mutating func someProposal() -> SafeProposal? {
        let proposal = pick(safe.proposals.filter { $0.state != .final })
        if let proposal { note("\(proposal.summary), \(proposal.state)") }
        return proposal
    }
}

extension Transfer {
    /// The debt that it pays, if any.
    var debt: Int? { ModelTreasurer.debts.first { Sample.recipient($0) == recipient } }
}

extension SafeProposal {
    var debts: [Int] { rows.compactMap(\.transfer?.debt) }

    var summary: String {
        "\(rows.compactMap(\.transfer).compactMap { row in row.debt.map { "\(row.amount) to \($0)" } }) at \(nonce)"
    }
}
