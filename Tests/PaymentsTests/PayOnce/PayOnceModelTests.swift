import Ethereum
import Failures
import TestSupport
import Testing

@testable import Payments

private let seedsPerCase: UInt64 = 32

@Test(arguments: UInt64(0)..<4)
func nothingIsPaidTwiceAndEveryStateHasAWayOut(group: UInt64) throws {
    for seed in group * seedsPerCase..<(group + 1) * seedsPerCase { try check(seed: seed, steps: 40) }
}

@Test(arguments: UInt64(0)..<4)
func aPricedRowIsPaidOnceAtWhateverRates(group: UInt64) throws {
    for seed in group * seedsPerCase..<(group + 1) * seedsPerCase { try check(seed: seed, steps: 40, isPriced: true) }
}

/// Two of these reach an `--allow` on a row that is tied to another payee's draft, and one a rival in the pool.
@Test(arguments: [1035, 1299, 2553] as [UInt64])
func rareOrdersOfCommandsAreSafeToo(seed: UInt64) throws { try check(seed: seed, steps: 60) }

/// Random steps seldom pay a row by hand at a nonce below its batch, so these runs start from there.
@Test(arguments: UInt64(0)..<8)
func aRowPaidByHandAtAFreedNonceIsNotPaidAgain(seed: UInt64) throws {
    var world = ModelWorld(seed: seed)
    try world.payRowByHandAtFreedNonce()
    let fault = try world.firstFault(within: 10)
    #expect(fault == nil, "\(world.log.joined(separator: "\n"))")
}

/// A failure prints its seed and the steps that led to it.
private func check(seed: UInt64, steps: Int, isPriced: Bool = false) throws {
    var world = ModelWorld(seed: seed, isPriced: isPriced)
    guard let fault = try world.firstFault(within: steps) else { return }
    Issue.record("seed \(seed), after \(world.log.count) steps: \(fault)\n\(world.log.joined(separator: "\n"))")
}

extension ModelWorld {
    fileprivate mutating func firstFault(within steps: Int) throws -> String? {
        for _ in 0..<steps {
            step()
            if let fault = riskOfPayingTwice ?? paymentWithNoAdvice { return fault }
            // Only a draft can create a risk, so each state is also tried with the drafts that did not follow it.
            for draft in [Step.send, .pay, .correctAndPay] {
                var branch = self
                branch.run(draft)
                guard let fault = branch.riskOfPayingTwice else { continue }
                self = branch
                return fault
            }
        }
        return try faultOnTheWayOut() ?? riskOfPayingTwice
    }

    /// The check does not wait for an unlucky miner. Any request may be signed, and any block that is not final may be
    /// replaced, so a debt can be paid once at each nonce that is still open to it.
    private var riskOfPayingTwice: String? {
        let chain = watcher.chain
        let possible = (Array(requests.joined()) + chain.pool.values).filter { $0.nonce >= chain.finalCount }
        let paying = possible + chain.blocks.filter(\.succeeded).map(\.transaction)
        for debt in Self.debts {
            let nonces = Set(paying.filter { $0.debt == debt }.map(\.nonce))
            let intended = 1 + allowances[debt, default: 0]
            if nonces.count > intended { return "debt \(debt) can be paid at each of the nonces \(nonces.sorted())" }
        }
        return nil
    }

    private var paymentWithNoAdvice: String? {
        let stuck = watcher.payments.first { payment in
            guard payment.isOpen, !payment.isDiscarded else { return false }
            guard let command = advisedCommands(for: payment).first else { return true }
            return command == "resend" && !payment.isOnItsWay
        }
        return stuck.map { "`status` names nothing that would move \($0.transaction.summary), which is \($0.state)" }
    }

    /// Doing as `status` says must finish every payment, and then each unpaid debt must be payable with no `--allow`.
    private mutating func faultOnTheWayOut() throws -> String? {
        if let fault = try followAdvice() { return fault }
        for debt in Self.debts where !isPaid(debt) && !struckOff.contains(debt) {
            do {
                try send(debt, options: DraftOptions())
            } catch let failure as Failure {
                return "debt \(debt) is unpaid, but \(failure.cause)"
            }
            if let fault = try followAdvice() { return fault }
            if !isPaid(debt) { return "debt \(debt) was drafted and finished, but is not paid" }
        }
        return nil
    }

    private mutating func followAdvice() throws -> String? {
        for _ in 0..<50 {
            watcher.chain.minePool()
            watcher.chain.finalise()
            watcher.refresh(watcher.unfinished)
            acknowledge()
            guard let payment = watcher.unfinished.first(where: { $0.state != .discarded }) else { return nil }
            if payment.status.isPending {
                // It is in the pool and was not mined, so it waits for a free nonce, which the next draft takes.
                let filler = Sample.transfer(to: 98, UInt256(watcher.chain.latestNonce + 1))
                _ = try watcher.send(Order(filler.call), options: DraftOptions())
                continue
            }
            switch advisedCommands(for: payment).first {
            case "show":
                let request = payment.latestRequests.compactMap(\.payload.transaction)
                try watcher.broadcast(request, allowingDiscarded: false)
            case "resend":
                watcher.resend([payment])
                // The pool may hold a rival at its nonce, for which the advice goes on to name `speedup`.
                let isOutbid = watcher.payments.contains { $0.id == payment.id && $0.status == .dropped }
                if isOutbid, advisedCommands(for: payment).contains("speedup") {
                    _ = try watcher.replace(payment, cancelling: false)
                }
            default: return "`status` names no way on for \(payment.transaction.summary), which is \(payment.state)"
            }
        }
        return "following `status` leaves \(watcher.unfinished.map { "\($0.transaction.summary) \($0.state)" })"
    }

    /// The commands that the advice names, each between backticks.
    private func advisedCommands(for payment: Payment) -> [String] {
        let advice: String = PaymentStatuses(stored: []).advice(for: payment) ?? ""
        let quoted = advice.split(separator: "`").enumerated().filter { !$0.offset.isMultiple(of: 2) }
        return quoted.map { part in String(part.element.prefix { $0 != " " }) }
    }

    private func isPaid(_ debt: Int) -> Bool {
        watcher.chain.blocks.contains { $0.succeeded && $0.transaction.debt == debt }
    }
}
