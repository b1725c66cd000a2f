import Accounts
import Ethereum
import Testing

@testable import Books

private struct RemainderCase: Sendable {
    let amount: UInt256
    let previous: UInt256?
    let moved: SignedAmount
    var block: UInt64 = 50
    var booksStart: UInt64 = 10
    let remainder: SignedAmount
}

@Test(arguments: [
    RemainderCase(amount: 7, previous: 10, moved: SignedAmount(3, isNegative: true), remainder: .zero),
    RemainderCase(amount: 12, previous: 10, moved: .zero, remainder: SignedAmount(2)),
    RemainderCase(amount: 5, previous: 10, moved: SignedAmount(1), remainder: SignedAmount(6, isNegative: true)),
    // An opening balance has nothing before it.
    RemainderCase(amount: 9, previous: nil, moved: .zero, block: 9, remainder: .zero),
    // The rest stands for an opening balance that the node forgot, if it can have been one.
    RemainderCase(amount: 9, previous: nil, moved: SignedAmount(4), remainder: .zero),
    RemainderCase(amount: 1, previous: nil, moved: SignedAmount(4), remainder: SignedAmount(3, isNegative: true)),
    RemainderCase(amount: 9, previous: nil, moved: SignedAmount(4), booksStart: 0, remainder: SignedAmount(5)),
])
private func worksOutARemainder(_ row: RemainderCase) throws {
    let remainder = try Reconciliation.remainder(
        of: row.amount, at: row.block, previous: row.previous, moved: row.moved, booksStart: row.booksStart)
    #expect(remainder == row.remainder)
}

/// Narrows a day in which the balance rose at one block, on a node that has the state from `oldestState` on.
private func bisect(changeAt change: UInt64, oldestState: UInt64) -> (blocks: ClosedRange<UInt64>, rounds: Int) {
    func state(at block: UInt64) -> StatePoint { StatePoint(block: block, nonce: 0, balance: block < change ? 0 : 1) }
    var span = StateSpan(of: .zero, from: state(at: 0), to: state(at: 7200))
    var rounds = 0
    while !span.probes.isEmpty {
        let parts = span.split(by: span.probes.map { $0 < oldestState ? nil : state(at: $0) })
        span = parts.filter { $0.start.balance != $0.end.balance }[0]
        rounds += 1
    }
    return (span.blocks, rounds)
}

@Test func bisectionFindsEveryBlockOfADayInThreeRounds() {
    for change in UInt64(1)...7200 {
        let (blocks, rounds) = bisect(changeAt: change, oldestState: 0)
        #expect(blocks == change...change && rounds <= 3)
    }
}

@Test(
    arguments: [(1, 1...7072), (7072, 1...7072), (7073, 7073...7073), (7200, 7200...7200)]
        as [(UInt64, ClosedRange<UInt64>)])
func bisectionLeavesOnlyWhatTheNodeHasForgotten(change: UInt64, blocks: ClosedRange<UInt64>) {
    #expect(bisect(changeAt: change, oldestState: 7072).blocks == blocks)
}
