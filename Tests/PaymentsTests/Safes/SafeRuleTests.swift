import Codecs
import Envelope
import Ethereum
import Failures
import Testing

@testable import Accounts
@testable import Payments

private let (ten, five) = (SampleSafe.transfer(to: 1, 10), SampleSafe.transfer(to: 1, 5))
private let other = SampleSafe.transfer(to: 2, 10)
private let coin = Sample.transfer(to: 3, 7)

private struct Receipt: Sendable {
    let rows: [Transfer]
    var logged: [Transfer] = []
    var stray: [Transfer] = []
    var unmoved: [Transfer] = []
    let expected: [ChainStatus.Outcome]
    let state: SafeProposal.State
}

@Test(arguments: [
    Receipt(rows: [ten, coin], logged: [ten], expected: [.confirmed, .confirmed], state: .confirmed),
    Receipt(rows: [ten, ten], logged: [ten], expected: [.confirmed, .failed], state: .failed),
    Receipt(rows: [ten, five], logged: [five], expected: [.failed, .confirmed], state: .failed),
    Receipt(rows: [ten, other], logged: [other], expected: [.failed, .confirmed], state: .failed),
    Receipt(rows: [ten, coin], expected: [.unproven, .confirmed], state: .unknown),
    Receipt(rows: [ten, coin], unmoved: [ten], expected: [.failed, .confirmed], state: .failed),
    Receipt(rows: [ten], logged: [SampleSafe.transfer(to: 1, 9)], expected: [.confirmed], state: .confirmed),
    Receipt(rows: [ten], logged: [five], expected: [.unproven], state: .unknown),
    // A payee has run another of the Safe's transactions in the middle, which took the first row's log.
    Receipt(rows: [ten, other], logged: [other], stray: [ten], expected: [.unproven, .confirmed], state: .unknown),
    // The taxed log may be either row's, so neither is called unpaid.
    Receipt(
        rows: [ten, five], logged: [SampleSafe.transfer(to: 1, 4)], unmoved: [ten], expected: [.unproven, .unproven],
        state: .unknown),
    // The token has sent something to a third address, perhaps in this row's name.
    Receipt(
        rows: [ten, other], logged: [other, SampleSafe.transfer(to: 9, 10)], expected: [.unproven, .confirmed],
        state: .unknown),
])
private func aRowIsPaidOnlyOnEvidenceInTheReceipt(_ receipt: Receipt) {
    let proposal = SampleSafe.proposal(receipt.rows.map { Order($0.call) })
    let use = SafeNonceUse(
        safeTxHash: proposal.hash, inclusion: SampleSafe.inclusion(), transfers: receipt.logged,
        strayTransfers: receipt.stray,
        unmoved: Set(receipt.unmoved.map(\.payee)))
    let decided = SafeStatusRule.decide(proposal, given: .used(use))
    #expect(decided.rows.map(\.status.outcome) == receipt.expected)
    #expect(decided.state == receipt.state)
}

@Test(
    arguments: [
        (false, false, [.confirmed, .confirmed, .unproven, .replaced]),
        (false, true, [.confirmed, .confirmed, .unproven, .replaced]),
        (true, false, [.confirmed, .confirmed, .unproven, .replaced]),
        (true, true, [.replaced, .replaced, .replaced, .replaced]),
    ] as [(Bool, Bool, [ChainStatus.Outcome])])
func rowsThatTheWinnerHasPaidAreNotCalledUnpaid(isKnown: Bool, isDiscarded: Bool, expected: [ChainStatus.Outcome]) {
    let live = SampleSafe.proposal([other, coin, ten, SampleSafe.transfer(to: 9, 1)].map { Order($0.call) })
    let use = SafeNonceUse(
        safeTxHash: Hash(word: 1), inclusion: SampleSafe.inclusion(), transfers: [five, other], coinTransfers: [coin],
        isKnown: isKnown)
    let decided = SafeStatusRule.decide(isDiscarded ? live.discarded : live, given: .used(use))
    #expect(decided.rows.map(\.status.outcome) == expected)
    #expect(decided.wasReplaced)
}

@Test(arguments: [(0, 1, true), (1, 0, false)])
func anExecutionIsLooseWhereItsApprovalStandsFirst(sender: Int, signer: Int, isLoose: Bool) throws {
    var proposal = SampleSafe.proposal([Order(coin.call)])
    proposal.add(SampleSafe.signature(by: signer))
    let call = try #require(proposal.execution(sentBy: SampleSafe.owners[sender]))
    let attempt = Attempt(Sample.transaction(call, nonce: 0), from: SampleSafe.owners[sender])
    proposal.executions = [
        Payment(
            chainID: 1, sender: SampleSafe.owners[sender], keyHint: KeyHint(), claims: Claims(), attempts: [attempt])
    ]
    #expect(proposal.looseExecutions.isEmpty != isLoose)
    proposal.executions[0].status = .mined(SampleSafe.inclusion(isFinal: true), .cancelled)
    #expect(proposal.looseExecutions.isEmpty)
}

@Test func aSafeTransactionFollowsItsNonce() {
    var proposal = SampleSafe.proposal([Order(coin.call)])
    func see(_ evidence: SafeEvidence) -> SafeProposal.State {
        proposal = SafeStatusRule.decide(proposal, given: evidence)
        return proposal.state
    }

    let (owners, landed) = (SampleSafe.owners, SampleSafe.inclusion(block: 5))
    for owner in 0...1 { proposal.add(SampleSafe.signature(by: owner)) }
    #expect(see(.unused(head: 4, owners: owners, threshold: 2)) == .ready)
    #expect(see(.unused(head: 4, owners: Array(owners[1...]), threshold: 2)) == .collecting)
    #expect(see(.used(SafeNonceUse(safeTxHash: Hash(word: 1), inclusion: landed))) == .replaced)
    #expect(see(.used(SafeNonceUse(safeTxHash: proposal.hash, inclusion: landed, succeeded: false))) == .failed)
    #expect(see(.used(SafeNonceUse(safeTxHash: proposal.hash, inclusion: landed))) == .confirmed)
    #expect(see(.unused(head: 4, owners: owners, threshold: 2)) == .confirmed)
    #expect(see(.unused(head: 5, owners: owners, threshold: 2)) == .ready)
    #expect(see(.usedByUnknown) == .unknown)
}

@Test(
    arguments: [
        (1, [], 0, false), (1, [0], nil, true), (2, [], 0, false), (2, [0], 0, false), (2, [0], 1, true),
        (2, [0], nil, false), (3, [0], 1, false), (3, [0, 2], 1, true), (2, [0, 1, 2], nil, true),
    ] as [(UInt64, [Int], Int?, Bool)])
func sendingStandsForASignatureOnlyBesideARealOne(threshold: UInt64, signed: [Int], sender: Int?, executes: Bool) {
    var proposal = SampleSafe.proposal([Order(coin.call)], threshold: threshold)
    for owner in signed { proposal.add(SampleSafe.signature(by: owner)) }
    let call = proposal.execution(sentBy: sender.map { SampleSafe.owners[$0] })
    let signatures = call.flatMap { SafeTransaction.execFunction.decode(calldata: $0.data)?.values.last?.bytes }
    #expect(signatures?.count == (executes ? Int(threshold) * SafeSignature.size : nil))
}

@Test func aDelegatecallIsNoTransferHoweverItLooks() {
    let call = SafeCall(target: SampleSafe.token.address, data: ten.call.data, operation: 1)
    let transaction = SafeTransaction(safe: SampleSafe.address, chainID: 1, nonce: 0, call: call)
    let id = UUID(version: 8, material: transaction.hash.bytes)
    #expect(
        SafeProposal(transaction, id: id, claims: [], owners: [], threshold: 1, firstBlock: 0).rows[0].transfer == nil)
}

/// Equal rows and two rows for one payee share a transaction, and each must still be tied to its own old nonce.
@Test(arguments: [[ten, ten], [ten, five]])
func twoRowsForOnePayeeAreTwoPayments(old: [Transfer]) throws {
    func payouts(_ transfers: [Transfer]) throws -> [Payout] {
        try transfers.enumerated().map { try SampleSafe.row($1, reference: nil, in: "june", occurrence: UInt64($0)) }
    }

    var safe = ModelSafe()
    _ = try safe.send(Order(coin.call), options: DraftOptions())
    _ = try safe.pay(payouts(old), batch: "june", options: DraftOptions())
    try safe.discard { _ in true }
    let raised = old.map { SampleSafe.transfer(to: 1, $0.amount.plusOrMax(1)) }
    safe.capacity = 1
    #expect(throws: Failure.self) { try safe.pay(payouts(raised), batch: "june", options: DraftOptions()) }
    safe.capacity = 2
    let new = try safe.pay(payouts(raised), batch: "june", options: DraftOptions())
    #expect(new.map(\.nonce) == [1])
    #expect(new.flatMap(\.rows).map(\.transfer) == raised)
}

@Test func aCorrectedRowIsTiedToAnotherBatchsDraftOfItsReference() throws {
    var safe = ModelSafe()
    _ = try safe.send(Order(coin.call), options: DraftOptions())
    _ = try safe.pay([SampleSafe.row(ten, reference: "7", in: "july")], batch: "july", options: DraftOptions())
    try safe.discard { _ in true }
    let new = try safe.pay([SampleSafe.row(five, reference: "7", in: "june")], batch: "june", options: DraftOptions())
    #expect(new.map(\.nonce) == [1])
}
