import Codecs
import Ethereum
import Failures
import Platform

extension Broadcaster {
    private static let shortestPauseMilliseconds: Int = 100
    private static let maxPauseMilliseconds: Int = 4000
    private static let maxFailuresInARow: Int = 5

    /// What a wait carries from one round to the next.
    private struct Memory {
        var preflight: Preflight
        var watch = PoolWatch()
    }

    /// Sends the payments and follows them until each one's nonce is used. It sends again what the node drops or had no
    /// room for, and the next fee bump when the base fee rises. The store is locked only while something is sent.
    package func deliverAndWait(_ payments: [Payment], forSeconds patience: Int?) throws -> Delivery {
        let deadline: Int = patience.map { Clock.monotonicMilliseconds + 1000 * $0 } ?? .max
        defer { observer.progress(nil) }
        var statuses = try StatusUpdater(session).refresh(payments)
        guard let view = statuses.view else { return Delivery(statuses: statuses, rejections: []) }
        var memory = Memory(preflight: Preflight(session))
        var round = try offerRound(statuses.payments, in: view, memory: &memory)
        while true {
            round = try wait(from: round, until: deadline, memory: &memory)
            // A round looks only at what has moved, so every payment is looked at once more before it is reported.
            statuses = try StatusUpdater(session).refresh(round.statuses.payments)
            let delivery = try conclude(statuses, rejections: round.rejections)
            let isOver = delivery.failure != nil || !statuses.payments.contains(where: \.isOnItsWay)
            if isOver || Clock.monotonicMilliseconds >= deadline { return delivery }
            round = delivery
        }
    }

    /// Runs rounds until nothing is on its way, a payment is rejected, or the time is up.
    private func wait(from start: Delivery, until deadline: Int, memory: inout Memory) throws -> Delivery {
        var round = start
        var pause = Self.shortestPauseMilliseconds
        var failures = 0
        while round.rejections.isEmpty, Clock.monotonicMilliseconds < deadline {
            let payments = round.statuses.payments
            let waiting = payments.filter(\.isOnItsWay)
            guard let first = waiting.first else { break }
            let advice = round.statuses.advice(for: first) ?? ""
            observer.progress("Waiting for \(waiting.count) of \(payments.count). Nonce \(first.nonce): \(advice)")
            Clock.sleep(milliseconds: pause)
            do {
                round = try nextRound(payments, memory: &memory)
                failures = 0
            } catch let failure as Failure where [.nodeUnreachable, .nodeSlow, .nodeBadReply].contains(failure.code) {
                failures += 1
                guard failures < Self.maxFailuresInARow else { throw failure }
                observer.warn("\(failure.cause). Trying again.")
            }
            let hasMoved = round.statuses.payments.count(where: \.isOnItsWay) < waiting.count
            pause = hasMoved ? Self.shortestPauseMilliseconds : min(pause * 3 / 2, Self.maxPauseMilliseconds)
        }
        return round
    }

    /// The senders' nonce counts say which payments have been mined, so the node is asked about only those and about
    /// each sender's next. A wait therefore costs a few calls for each payment, however many blocks it takes.
    private func nextRound(_ payments: [Payment], memory: inout Memory) throws -> Delivery {
        let view = try ChainView(of: payments.map(\.sender).distinct, by: session)
        let moved = payments.filter { $0.isOpen == view.isUsed($0.nonceKey) }
        let unmined = payments.filter { $0.isOnItsWay && !view.isUsed($0.nonceKey) }
        let next = Array(Dictionary(keepingFirst: unmined.map { ($0.sender, $0) }).values)
        var fresh = try StatusUpdater(session).refresh(moved + next, in: view).payments

        // A pool that has lost one of a sender's payments may have lost the later ones with it.
        let losers = Set(fresh.filter { $0.status == .dropped }.map(\.sender))
        let suspects = unmined.filter { $0.status.isPending && losers.contains($0.sender) }
        fresh += try StatusUpdater(session).refresh(suspects, in: view).payments

        let byID = Dictionary(keepingFirst: fresh.reversed().map { ($0.id, $0) })
        return try offerRound(payments.map { byID[$0.id] ?? $0 }, in: view, memory: &memory)
    }

    /// A rejection ends the wait only if nothing of that sender's is in the pool, since mining that may make room.
    /// A transaction that the node took and does not show is first watched for some blocks.
    private func offerRound(_ payments: [Payment], in view: ChainView, memory: inout Memory) throws -> Delivery {
        try memory.preflight.check(payments, in: view)
        memory.watch.head = view.market.head.number
        let (offered, rejections) = try offer(payments, in: view.market, after: memory.preflight, watch: memory.watch)
        let firstInLine = rejections.filter { rejection in
            !offered.contains { $0.isPending(aheadOf: rejection.payment) }
        }
        memory.watch.note(firstInLine, among: offered)
        let lasting = firstInLine.filter { !$0.payment.status.isPending && !memory.watch.excuses($0) }
        return Delivery(statuses: PaymentStatuses(payments: offered, view: view), rejections: lasting)
    }
}

extension Payment {
    package var isOnItsWay: Bool { isOpen && !isDiscarded && !signedFeeBumps.isEmpty }
}
