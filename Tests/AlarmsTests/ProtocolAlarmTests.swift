import Codecs
import Envelope
import Ethereum
import Node
import Testing

@testable import Accounts
@testable import Alarms
@testable import Books
@testable import Payments

private let owner = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let thief = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
private let usdc = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")
private let pool = Address(constant: "0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2")
private let debt = Address(constant: "0x72E95b8931767C79bA4EeE721354d6E99a61D004")

private func event(_ kind: TokenEvent.Kind, _ amount: UInt256, of token: Address, to party: Address) -> TokenEvent {
    TokenEvent(kind: kind, token: token, from: owner, to: party, amount: amount)
}

/// The repayment's own effects are a permit, the payment and the burning of the debt's token.
@Test(
    arguments: [
        (nil, []), (event(.transfer, 7, of: usdc, to: thief), [7]), (event(.transfer, 8, of: debt, to: thief), [8]),
        (event(.allowance, 9, of: usdc, to: thief), [9]),
    ] as [(TokenEvent?, [UInt256])])
private func aProtocolsCallExcusesItsOwnEffectsAndNoOthers(other: TokenEvent?, alarms: [UInt256]) throws {
    let repay = ABIFunction(constant: "repay(address,uint256,uint256,address)")
    let call = Call(to: pool, data: repay.calldata([.address(usdc), .uint(100), .uint(2), .address(owner)]))
    let transaction = Transaction(
        kind: .feeMarket, chainID: 1, nonce: 0, call: call, gas: 500_000, fees: .init(cap: 2, tip: 1))
    let events = [
        event(.allowance, 500, of: usdc, to: pool), event(.transfer, 100, of: usdc, to: debt),
        event(.transfer, 100, of: debt, to: .zero), other,
    ]
    var activity = Activity(hash: Hash(word: 2), stamp: BlockRef(number: 1, hash: Hash(word: 1), time: 1), position: 0)
    activity.events = events.compactMap(\.self).enumerated().map { ($0, 0, $1) }
    let unit = Denomination(symbol: "X", decimals: 0)
    let rules = TransactionRules(
        activity: activity, address: owner, assets: GuardedAssets(coin: unit, tokens: [usdc: unit, debt: unit]),
        draft: try DraftedOutflows(of: transaction, from: owner, on: 1), allowances: [:])
    var expected = ExpectedOutflows(grants: [], uses: [:])
    #expect(rules.judge(expecting: &expected).alarms.map(\.amount) == alarms)
}

private func message(_ name: String, _ fields: [(type: String, name: String, value: JSON)]) throws -> Message {
    let types: [JSON] = fields.map { ["name": $0.name, "type": $0.type] }
    let payload = try Payload(typedData: [
        "types": JSON.object([JSON.Member(name, .array(types))]), "primaryType": name,
        "domain": ["chainId": 1, "verifyingContract": usdc] as JSON,
        "message": JSON.object(fields.map { JSON.Member($0.name, $0.value) }),
    ])
    return Message(request: Request(from: owner, payload: payload), signature: Signature(r: 77, s: 1, isYOdd: false))
}

private func excuses(_ message: Message, carrying calldata: Bytes) throws -> Bool {
    let grants = try ExpectedOutflows.grants(in: [message], of: owner, takesSafeTx: false, on: 1)
    var expected = ExpectedOutflows(grants: grants, uses: [:])
    let evidence = ExpectedOutflows.Evidence(
        hash: Hash(word: 2), block: 1, sender: thief, target: usdc, calldata: calldata)
    return expected.explainsTransfer(of: 5, in: .token(usdc), to: thief, evidence)
}

@Test private func aSignedPaymentIsExcusedOnlyWhereItsSignatureIs() throws {
    let payment = try message(
        "TransferWithAuthorization",
        [
            ("address", "from", owner.json), ("address", "to", thief.json), ("uint256", "value", .number("5")),
            ("uint256", "validAfter", .number("0")), ("uint256", "validBefore", .number("9")),
            ("bytes32", "nonce", Hash(word: 1).json),
        ])
    #expect(try excuses(payment, carrying: UInt256(77).word))
    #expect(try !excuses(payment, carrying: []))
}

@Test(arguments: [owner, pool])
private func aWrappedPaymentExcusesOnlyTheAccountThatMakesIt(payer: Address) throws {
    let transfer = ERC20.transfer.calldata([.address(thief), .uint(5)])
    let wrapped = try message(
        "MetaTransaction",
        [
            ("uint256", "nonce", .number("0")), ("address", "from", payer.json),
            ("bytes", "functionSignature", .string(transfer.prefixedHex)),
        ])
    #expect(try excuses(wrapped, carrying: UInt256(77).word) == (payer == owner))
}
