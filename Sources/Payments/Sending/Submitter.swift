import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Hands signed transactions to the node, and checks that its pool holds them. It is used under the store's lock.
struct Submitter {
    private let session: ChainSession
    /// Whether the node has shown a transaction only after a while, as a rollup's does once it is mined.
    private var showsLate: Bool = false

    init(_ session: ChainSession) { self.session = session }

    /// What became of one signed transaction.
    private enum Reception {
        case pooled
        case nonceUsed
        case tooCheap(RPCError)
        case outbid(RPCError)
        case refused(RPCError)
        case notPooled(PoolObstacle)
    }

    /// What to do when the node returns a hash, and does not show the transaction at once.
    enum Patience {
        /// The node is asked again, and then offered the next fee bump if that can help.
        case full
        /// The node is asked again, and the fee stays as it is. The caller watches the payment for some blocks.
        case withoutClimbing
        /// This is `full`, unless the node is known to show transactions late. The caller checks again afterwards.
        case afterEarlierPayment
        /// Nothing more is tried. The caller sends the payment again as blocks are mined.
        case untilThereIsRoom

        fileprivate var climbs: Bool { self == .full || self == .afterEarlierPayment }
        fileprivate var trustsLateNode: Bool { self == .afterEarlierPayment || self == .untilThereIsRoom }
    }

    /// Offers the attempts in turn, for as long as a higher fee can help. Only on request does it outbid a transaction
    /// that is not the payment's own. The payment is updated and stored on the way.
    mutating func submit(
        _ payment: inout Payment, climbing attempts: [Attempt], patience: Patience = .full, outbidsRivals: Bool = false
    ) throws -> BroadcastError? {
        var cause: BroadcastError.Cause?
        climb: for attempt in attempts {
            guard let signed = attempt.signed else { continue }
            // Record, then act: the node may take the transaction and its reply still be lost.
            payment.choose(attempt)
            try PaymentTable(session.store).save([payment])
            switch try reception(of: signed, from: payment.sender, patience: patience) {
            case .pooled:
                payment = payment.pending(as: attempt)
                try PaymentTable(session.store).save([payment])
                return nil
            case .nonceUsed:
                return nil
            case .tooCheap(let refusal):
                cause = .refused(refusal)
            case .outbid(let refusal) where outbidsRivals || payment.status.isPending:
                cause = .refused(refusal)
            case .outbid(let refusal), .refused(let refusal):
                cause = .refused(refusal)
                break climb
            case .notPooled(let obstacle):
                cause = .notPooled(obstacle)
                if !payment.status.isPending { payment = payment.with(.dropped) }
                try PaymentTable(session.store).save([payment])
                if obstacle != .noRoom || !patience.climbs { break climb }
            }
        }
        return cause.map { BroadcastError(payment: payment, cause: $0) }
    }

    /// Resends the attempt that left the pool, to learn whether the person replaced it from another wallet. Sending a
    /// fee bump instead would undo that replacement.
    func rival(of payment: Payment, before feeLevels: [Attempt]) throws -> BroadcastError? {
        guard payment.status == .dropped, let current = payment.current, let signed = current.signed else { return nil }
        let wouldClimb = current.id != feeLevels.first?.id
        guard wouldClimb else { return nil }
        guard case .outbid(let refusal) = try send(signed).submission else { return nil }
        return BroadcastError(payment: payment, cause: .refused(refusal))
    }

    private mutating func reception(of signed: SignedTransaction, from sender: Address, patience: Patience) throws
        -> Reception
    {
        let (submission, isShown) = try send(signed)
        switch submission {
        case .nonceUsed: return .nonceUsed
        case .underpriced(let refusal): return .tooCheap(refusal)
        case .outbid(let refusal): return .outbid(refusal)
        case .refused(let refusal): return .refused(refusal)
        case .accepted where isShown: return .pooled
        case .accepted where showsLate && patience.trustsLateNode: return .pooled
        case .accepted: break
        }
        var answer = try look(for: signed, from: sender)
        if patience != .untilThereIsRoom {
            answer = try Recheck.settle(answer, while: Self.isNotPooled) { _ in try look(for: signed, from: sender) }
        }
        if case .pooled = answer { showsLate = true }
        return answer
    }

    private static func isNotPooled(_ reception: Reception) -> Bool {
        if case .notPooled = reception { true } else { false }
    }

    /// The look-up travels with the transaction, so that the same one of a provider's nodes is likely to answer both.
    private func send(_ signed: SignedTransaction) throws -> (submission: Submission, isShown: Bool) {
        let (submission, lookup) = try ask(Query.send(signed).and(.transaction(signed.hash)), about: signed)
        return (submission, lookup.value != nil)
    }

    private func look(for signed: SignedTransaction, from sender: Address) throws -> Reception {
        let latest: Query<UInt64> = .transactionCount(of: sender, at: .latest)
        let counts: Query<(UInt64, UInt64)> = latest.and(.transactionCount(of: sender, at: .pending))
        let sighting = Query.transaction(signed.hash).and(Query<Bytes>.code(of: sender))
        let ((mined, pending), (lookup, code)) = try ask(counts.and(sighting), about: signed)
        let nonce = signed.transaction.nonce
        if lookup.value != nil { return .pooled }
        if mined > nonce { return .nonceUsed }
        return .notPooled(PoolObstacle(nonce: nonce, mined: mined, pending: pending, isDelegated: !code.isEmpty))
    }

    private func ask<Value>(_ query: Query<Value>, about signed: SignedTransaction) throws -> Value {
        do {
            return try session.node.ask(query)
        } catch let failure as Failure {
            throw Failure(
                failure.code, failure.cause,
                next: "The node may have taken nonce \(signed.transaction.nonce). "
                    + "Do not draft it again: run this command again, which is safe")
        }
    }
}
