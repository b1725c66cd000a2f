import Ethereum
import Failures

/// Groups orders into Safe transactions, so that nothing can be paid twice. It asks neither the node nor the store.
///
/// An order that repeats a row of a discarded transaction has to take that transaction's nonce. Were it at another,
/// both could be executed.
struct SafePlan {
    /// The orders of one Safe transaction. With none, it is a rejection.
    struct Part {
        let nonce: UInt64
        var orders: [Order]
    }

    private(set) var parts: [Part] = []
    private(set) var nonces: NoncePlan<SafeRow>

    /// Plans orders that must all be in one transaction.
    init(together orders: [Order], in state: NonceState<SafeRow>, options: DraftOptions) throws {
        nonces = NoncePlan(state)
        let earlier: [[SafeRow]] = orders.map { state.atRisk.filter($0.repeats) }
        let tied: [UInt64] = try nonces.tiedNonces(earlier: earlier, options: options).compactMap { $0 }.distinct
            .sorted()
        guard tied.count <= 1 || options.allowed.contains(.mayPayTwice) else {
            throw Failure(
                labelled: .mayPayTwice,
                "these calls were in discarded transactions with the Safe nonces \(tied[0]) and \(tied[1]), and one "
                    + "transaction can displace only one of them",
                next:
                    "Use \(watcher: "cancel") on those, and wait until it is final. Or add \(allow: .mayPayTwice)"
            )
        }
        parts = [Part(nonce: tied.first ?? nonces.takeNext(), orders: orders)]
    }

    /// Plans a run of a batch. `fitting` says how many of some orders, from the first on, one transaction can hold.
    init(
        _ run: BatchRun<SafeRow>, in state: NonceState<SafeRow>, options: DraftOptions,
        fitting: ([Order]) throws -> Int
    ) throws {
        nonces = NoncePlan(state)
        let ties: [UInt64?] = try nonces.tiedNonces(earlier: run.predecessors, options: options)
        let rows: [(order: Order, tie: UInt64?)] = Array(zip(run.rows.map(\.order), ties))
        var untied: [Order] = rows.filter { $0.tie == nil }.map(\.order)
        for nonce in ties.compactMap({ $0 }).distinct.sorted() {
            let withUntied: [Order] = rows.filter { $0.tie == nonce || $0.tie == nil }.map(\.order)
            if try !untied.isEmpty && fitting(withUntied) == withUntied.count {
                parts.append(Part(nonce: nonce, orders: withUntied))
                untied = []
                continue
            }
            let orders: [Order] = rows.filter { $0.tie == nonce }.map(\.order)
            guard try fitting(orders) == orders.count else { throw Self.tooLarge(forNonce: nonce) }
            parts.append(Part(nonce: nonce, orders: orders))
        }
        while !untied.isEmpty {
            let count: Int = max(1, try fitting(untied))
            parts.append(Part(nonce: nonces.takeNext(), orders: Array(untied.prefix(count))))
            untied.removeFirst(count)
        }
        let held: [UInt64] = parts.map(\.nonce) + run.open.map(\.nonce)
        parts += nonces.noncesToVoid(of: run.history.own, beside: held).map { Part(nonce: $0, orders: []) }
        parts.sort { $0.nonce < $1.nonce }
    }

    /// Plans the rejections of whatever was signed for some nonces.
    init(rejecting rejected: [UInt64], in state: NonceState<SafeRow>) {
        nonces = NoncePlan(state)
        parts = rejected.map { Part(nonce: $0, orders: []) }
    }

    /// The proposals to store: the `drafted` ones, and those of the `stored` ones with a row that the person has
    /// allowed to be paid twice.
    func records(of drafted: [SafeProposal], beside stored: [SafeProposal]) -> [SafeProposal] {
        let forgiven = Set(nonces.forgiven(by: drafted.flatMap(\.rows)).map(\.key))
        let released: [SafeProposal] = stored.filter { $0.rows.contains { forgiven.contains($0.key) } }.map { old in
            var proposal: SafeProposal = old
            for index in old.rows.indices where forgiven.contains(old.rows[index].key) {
                proposal.rows[index].isDuplicateAllowed = true
            }
            return proposal
        }
        return released + drafted.map { new in new.succeeding(stored.filter { $0.nonce == new.nonce }) }
    }

    private static func tooLarge(forNonce nonce: UInt64) -> Failure {
        Failure(
            .limit, "the rows that have to take the Safe nonce \(nonce) are too many for one transaction",
            next:
                "Leave \(option: "nonce") out, or use \(watcher: "cancel") on the old one and wait until it is final"
        )
    }
}

extension SafeProposal {
    /// This new draft, with what it inherits from the `earlier` ones at its nonce. The very same transaction keeps its
    /// id and its signatures, which are valid still.
    fileprivate func succeeding(_ earlier: [SafeProposal]) -> SafeProposal {
        let earlierRows: [Address?: [SafeRow]] = Dictionary(
            grouping: earlier.flatMap(\.rows), by: \.transfer?.recipient)
        let old: SafeProposal? = earlier.first { $0.hash == hash }
        var heir: SafeProposal = old ?? self
        for (index, new) in rows.enumerated() {
            var row: SafeRow = heir.rows[index]
            (row.claims, row.batch, row.round, row.isDuplicateAllowed) = (new.claims, new.batch, new.round, false)
            row.reinstate()
            heir.rows[index] = row.takingOver(from: earlierRows[row.transfer?.recipient, default: []])
        }
        return heir
    }
}
