import Codecs
import Ethereum
import Node
import Testing

@testable import Accounts
@testable import Alarms
@testable import Books

private let safe = Address(constant: "0x00000000000000000000000000000000000005af")
private let alice = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let bob = Address(constant: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8")
private let thief = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
private let usd = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")
private let head = BlockRef(number: 100, hash: Hash(word: 1), time: 1000)

private func state(
    nonce: UInt64, owners: [Address] = [alice], threshold: UInt64 = 1, modules: [Address] = [],
    transactionGuard: Address? = nil, moduleGuard: Address? = nil, handler: Address? = nil, singleton: Address = usd
) -> SafeState {
    SafeState(
        singleton: singleton, owners: owners, threshold: threshold, nonce: nonce, modules: modules,
        transactionGuard: transactionGuard, moduleGuard: moduleGuard, fallbackHandler: handler)
}

private func call(_ function: StaticString, _ arguments: ABIValue..., to target: Address = safe) -> SafeCall {
    SafeCall(target: target, data: ABIFunction(constant: function).calldata(arguments))
}

private let addBob = call("addOwnerWithThreshold(address, uint256)", .address(bob), .uint(2))

private struct StateCase: Sendable {
    let name: String
    let now: SafeState
    var uses: [UInt64: SafeStateRules.NonceUse] = [:]
    var mayWait: Bool = true
    /// Each is a Safe nonce or a setting.
    var alarms: [String] = []
    var isOpen: Bool = false
}

@Test(arguments: [
    StateCase(name: "nothing happened", now: state(nonce: 5)),
    StateCase(name: "ours", now: state(nonce: 6), uses: [5: .inspected([])]),
    StateCase(name: "unknown", now: state(nonce: 6), alarms: ["5"]),
    StateCase(name: "unknown after ours", now: state(nonce: 7), uses: [5: .inspected([])], alarms: ["6"]),
    StateCase(name: "a leap", now: state(nonce: .largestCount), alarms: ["5"]),
    StateCase(name: "a step back", now: state(nonce: 4), alarms: ["nonce"]),
    StateCase(name: "drafted and not found", now: state(nonce: 6), uses: [5: .unverified([[]])], isOpen: true),
    StateCase(name: "never found", now: state(nonce: 6), uses: [5: .unverified([[]])], mayWait: false, alarms: ["5"]),
    StateCase(
        name: "our new owner", now: state(nonce: 6, owners: [bob, alice], threshold: 2), uses: [5: .inspected([addBob])]
    ),
    StateCase(
        name: "another beside ours", now: state(nonce: 6, owners: [thief, bob, alice], threshold: 2),
        uses: [5: .inspected([addBob])], alarms: ["owners"]),
    StateCase(
        name: "ours undone", now: state(nonce: 6), uses: [5: .inspected([addBob])], alarms: ["owners", "threshold"]),
    StateCase(
        name: "a call to another Safe", now: state(nonce: 6, threshold: 2),
        uses: [5: .inspected([call("changeThreshold(uint256)", .uint(2), to: bob)])], alarms: ["threshold"]),
    StateCase(
        name: "as drafted, not found yet", now: state(nonce: 6, owners: [bob, alice], threshold: 2),
        uses: [5: .unverified([[], [addBob]])], isOpen: true),
    StateCase(
        name: "as drafted, never found", now: state(nonce: 6, owners: [bob, alice], threshold: 2),
        uses: [5: .unverified([[addBob]])], mayWait: false, alarms: ["5", "owners", "threshold"]),
    StateCase(
        name: "as no draft would", now: state(nonce: 6, owners: [thief]), uses: [5: .unverified([[addBob]])],
        alarms: ["owners"], isOpen: true),
    StateCase(
        name: "all with no nonce",
        now: state(
            nonce: 5, modules: [thief], transactionGuard: thief, moduleGuard: thief, handler: thief, singleton: thief),
        alarms: ["modules", "guard", "moduleGuard", "fallbackHandler", "singleton"]),
    StateCase(
        name: "all by our calls, in order",
        now: state(nonce: 7, owners: [thief], modules: [bob], transactionGuard: bob, moduleGuard: usd, handler: alice),
        uses: [
            5: .inspected([
                addBob, call("enableModule(address)", .address(bob)), call("enableModule(address)", .address(thief)),
                call("setGuard(address)", .address(bob)), call("setModuleGuard(address)", .address(usd)),
            ]),
            6: .inspected([
                call("removeOwner(address, address, uint256)", .address(bob), .address(alice), .uint(1)),
                call("swapOwner(address, address, address)", .address(.zero), .address(bob), .address(thief)),
                call("disableModule(address, address)", .address(.zero), .address(thief)),
                call("setFallbackHandler(address)", .address(alice)),
            ]),
        ]),
])
private func judgesASafesState(_ row: StateCase) throws {
    let before = SafeBaseline(state: state(nonce: 5), block: 90)
    let judgement = SafeStateRules(safe: safe, before: before, now: row.now, head: head).judge(
        row.uses, mayWait: row.mayWait)
    #expect(try judgement.alarms.map { try $0.safeNonce?.description ?? $0.details.required("setting") } == row.alarms)
    #expect(judgement.isOpen == row.isOpen)
}

private func pay(_ amount: UInt256, in asset: AssetID = .token(usd)) -> SafeCall {
    SafeCall(Transfer(recipient: bob, asset: asset, amount: amount).call) ?? SafeCall(target: .zero)
}

private func sent(_ amount: UInt256, to recipient: Address = bob, kind: TokenEvent.Kind = .transfer) -> TokenEvent {
    TokenEvent(kind: kind, token: usd, from: safe, to: recipient, amount: amount)
}

private let swap = call("swap(uint256)", .uint(1), to: thief)

/// The Safe transaction has the logs 10 to 19.
private struct ExecutionCase: Sendable {
    let name: String
    var standing: ExecutedSafeTransaction.Standing = .ours
    let calls: [SafeCall]?
    var events: [Int: TokenEvent] = [:]
    var loggedCoin: [Int: UInt256] = [:]
    var alarms: [String] = []
    /// The row of each movement in the Safe's books.
    let rows: [Int?]
}

@Test(arguments: [
    ExecutionCase(name: "a payroll", calls: [pay(1, in: .coin), pay(2)], events: [11: sent(2)], rows: [0, 1]),
    ExecutionCase(
        name: "coin that the chain logs", calls: [pay(1, in: .coin), pay(1, in: .coin)], loggedCoin: [11: 1, 12: 1],
        rows: [0, 1]),
    ExecutionCase(
        name: "more coin", calls: [pay(1, in: .coin)], loggedCoin: [11: 1, 12: 1], alarms: ["coin-sent 1"],
        rows: [0, nil]),
    ExecutionCase(name: "a refused row", calls: [pay(9), pay(2)], events: [11: sent(2)], rows: [1]),
    ExecutionCase(name: "a tax", calls: [pay(9)], events: [11: sent(1, to: thief), 12: sent(8)], rows: [nil, 0]),
    ExecutionCase(name: "a rejection", calls: [SafeCall(target: safe)], rows: [0]),
    ExecutionCase(
        name: "a theft inside", calls: [pay(2)], events: [11: sent(1, to: thief), 12: sent(2)],
        alarms: ["token-sent 1"], rows: [nil, 0]),
    ExecutionCase(
        name: "an approval inside", calls: [pay(2), addBob], events: [11: sent(2), 12: sent(7, kind: .allowance)],
        alarms: ["token-approved 7"], rows: [1, 0]),
    ExecutionCase(
        name: "a swap and thefts around it", calls: [swap], events: [9: sent(1), 11: sent(2), 20: sent(3)],
        alarms: ["token-sent 1", "token-sent 3"], rows: [nil, 0, nil]),
    ExecutionCase(name: "a failed one", calls: [], events: [11: sent(2)], alarms: ["token-sent 2"], rows: [nil]),
    ExecutionCase(name: "a delegatecall", calls: nil, events: [11: sent(2)], loggedCoin: [12: 1], rows: [nil, 0, nil]),
    ExecutionCase(
        name: "unknown", standing: .unknown, calls: [pay(1, in: .coin), swap],
        alarms: ["safe-transaction 0", "coin-sent 1"], rows: [0]),
    ExecutionCase(
        name: "withdrawn", standing: .withdrawn, calls: [pay(2)], events: [11: sent(2)],
        alarms: ["safe-transaction 0", "token-sent 2"], rows: [0]),
])
private func booksAndJudgesAnExecution(_ row: ExecutionCase) throws {
    let transaction = SafeTransaction(safe: safe, chainID: 1, nonce: 0, call: swap)
    let executed = ExecutedSafeTransaction(
        safe: safe, safeTxHash: transaction.hash, logs: 10...19, standing: row.standing, transaction: transaction,
        calls: row.calls)
    var activity = Activity(hash: Hash(word: 2), stamp: head, position: 0)
    activity.events = row.events.sorted { $0.key < $1.key }.map { ($0.key, 0, $0.value) }
    activity.internalPayments = row.loggedCoin.sorted { $0.key < $1.key }.map {
        InternalPayment(sender: safe, recipient: bob, amount: $0.value, log: $0.key)
    }
    activity.add(SafeActivity(transactions: [executed]))
    #expect(activity.movements(of: safe).map(\.safeRow?.position) == row.rows)

    let unit = Denomination(symbol: "X", decimals: 0)
    let rules = SafeTransactionRules(activity: activity, safe: safe)
    var expected = ExpectedOutflows(grants: [], uses: [:])
    let losses: [NewAlarm] = try rules.parts().flatMap { part, draft in
        TransactionRules(
            activity: part, address: safe, assets: GuardedAssets(coin: unit, tokens: [usd: unit]), draft: draft,
            allowances: [:]
        ).judge(expecting: &expected).alarms
    }
    #expect((rules.alarms + losses).map { "\($0.kind.rawValue) \($0.amount ?? 0)" } == row.alarms)
}
