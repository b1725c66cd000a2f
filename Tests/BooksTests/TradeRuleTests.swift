import Envelope
import Ethereum
import Testing

@testable import Accounts
@testable import Books

private let us = Address(constant: "0x1111111111111111111111111111111111111111")
private let pool = Address(constant: "0x2222222222222222222222222222222222222222")
private let token = AssetID.token(Address(constant: "0x3333333333333333333333333333333333333333"))

private func entry(
    _ amount: Int, _ asset: AssetID, fee: UInt256? = nil, party: Address = pool, isOwn: Bool = false,
    isCounted: Bool = true, isPayoutRow: Bool = false, safeTx: String? = nil
) -> Entry {
    let movement = Movement(
        time: 1, block: 1, position: 0, address: us, hash: Hash(keccak: "swap"), asset: asset,
        sender: amount > 0 ? party : us, recipient: amount > 0 ? us : party, amount: UInt256(UInt64(abs(amount))),
        fee: fee, safeRow: safeTx.map { SafeRowID(safeTxHash: Hash(keccak: $0), position: 0) })
    let account = Account(
        wallet: "cold", index: 0, address: us, keyHint: KeyHint(path: nil, fingerprint: nil), device: nil)
    return Entry(
        id: movement.id, movement: movement, account: account, chainID: 1, denomination: .wei, contact: nil,
        claims: Claims(), batch: nil, flags: [], label: Label(),
        kind: amount == 0 ? .call : isOwn ? .transfer : amount > 0 ? .income : .expense, isCounted: isCounted,
        isPayoutRow: isPayoutRow)
}

private let cases: [(entries: [Entry], unseenCoin: UInt256?, verdict: TradeRule.Verdict)] = [
    ([entry(-5, .coin, fee: 1), entry(9, token)], nil, .trade),
    // The router gave change.
    ([entry(-5, .coin, fee: 1), entry(9, token)], 2, .tradeWithUnseenCoin),
    // All that was paid is no change.
    ([entry(-5, .coin, fee: 1), entry(9, token)], 5, .trade),
    ([entry(-5, .coin, fee: 1)], 2, .noTrade),
    ([entry(0, .coin, fee: 1), entry(-9, token)], 2, .tradeWithUnseenCoin),
    ([entry(-9, token, fee: 1, party: .zero)], 2, .tradeWithUnseenCoin),
    ([entry(0, .coin, fee: 1), entry(-9, token)], nil, .noTrade),
    // A plain payment, in a block in which a contract happened to pay us.
    ([entry(-9, token, fee: 1)], 2, .noTrade),
    // A part came back in the same asset.
    ([entry(-9, token), entry(2, token)], nil, .noTrade),
    ([entry(-5, .coin, fee: 1), entry(9, token, isCounted: false)], nil, .noTrade),
    ([entry(-5, .coin, isPayoutRow: true), entry(9, token)], nil, .noTrade),
    ([entry(-5, .coin, isOwn: true), entry(9, token)], nil, .noTrade),
]

@Test(arguments: cases.indices)
func decidesWhatIsATrade(index: Int) throws {
    let (entries, unseenCoin, verdict) = cases[index]
    #expect(try TradeRule.verdict(on: entries, unseenCoin: unseenCoin) == verdict)
}

@Test func aSafesRowOfNothingJoinsOnlyTheTradeOfItsOwnTransaction() {
    let sides = [entry(-9, token, safeTx: "swap"), entry(5, .coin)]
    func joins(_ row: Entry) -> Bool { TradeRule.isPart(row, ofTradeIn: [row] + sides) }

    #expect(joins(entry(0, .coin, safeTx: "swap")))
    #expect(!joins(entry(0, .coin, safeTx: "another")))
    #expect(!joins(entry(0, .coin, party: us, safeTx: "swap")))
    #expect(!joins(entry(0, .coin, isPayoutRow: true, safeTx: "swap")))
}
