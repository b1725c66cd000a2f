import Ethereum
import Failures
import Testing

@testable import Payments

private let seedsPerCase: UInt64 = 32

@Test(arguments: UInt64(0)..<4)
func aSafePaysNoRowTwiceAndEveryStateHasAWayOut(group: UInt64) throws {
    for seed in group * seedsPerCase..<(group + 1) * seedsPerCase { try check(seed: seed, steps: 30) }
}

@Test(arguments: UInt64(0)..<4)
func aSafePaysAPricedRowOnceAtWhateverRates(group: UInt64) throws {
    for seed in group * seedsPerCase..<(group + 1) * seedsPerCase { try check(seed: seed, steps: 30, isPriced: true) }
}

/// A failure prints its seed and the steps that led to it.
private func check(seed: UInt64, steps: Int, isPriced: Bool = false) throws {
    var world = ModelTreasurer(seed: seed, isPriced: isPriced)
    guard let fault = try world.firstFault(within: steps) else { return }
    Issue.record("seed \(seed), after \(world.log.count) steps: \(fault)\n\(world.log.joined(separator: "\n"))")
}

extension ModelTreasurer {
    fileprivate mutating func firstFault(within steps: Int) throws -> String? {
        for _ in 0..<steps {
            step()
            if let fault = riskOfPayingTwice { return fault }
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

    /// Any transaction may be executed, and any block that is not final may be replaced. So a debt can be paid once at
    /// each nonce that is still open to it.
    private var riskOfPayingTwice: String? {
        for debt in Self.debts {
            let open = emitted.filter { $0.nonce >= safe.finalCount && $0.debts.contains(debt) }.map(\.nonce)
            let paid = safe.blocks.indices.filter { safe.blocks[$0].paid.contains { $0.debt == debt } }
            let nonces = Set(open + paid.map(UInt64.init))
            guard nonces.count > 1 + allowances[debt, default: 0] else { continue }
            return "debt \(debt) can be paid at each of the nonces \(nonces.sorted())"
        }
        return nil
    }

    /// Executing or rejecting what is open must settle everything, and then each unpaid debt must be payable with no
    /// `--allow`.
    private mutating func faultOnTheWayOut() throws -> String? {
        settle()
        for debt in Self.debts where !isPaid(debt) {
            do {
                try send(debt, options: DraftOptions())
            } catch let failure as Failure {
                return "debt \(debt) is unpaid, but \(failure.cause)"
            }
            settle()
            if !isPaid(debt) { return "debt \(debt) was drafted and executed, but is not paid" }
        }
        return safe.proposals.first { !$0.isFinal }.map { "\($0.summary) is left \($0.state)" }
    }

    private mutating func settle() {
        while safe.proposals.contains(where: { $0.nonce >= safe.nonce }) {
            let live = safe.proposals.first { $0.nonce == safe.nonce && !$0.isDiscarded }
            execute(live ?? SampleSafe.proposal([], nonce: safe.nonce), mayReturnFalse: false)
        }
        safe.finalCount = safe.blocks.count
        safe.refresh()
    }

    private func isPaid(_ debt: Int) -> Bool { safe.blocks.contains { $0.paid.contains { $0.debt == debt } } }
}
