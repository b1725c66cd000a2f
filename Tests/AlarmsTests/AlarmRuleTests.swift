import Codecs
import Ethereum
import Node
import Testing

@testable import Accounts
@testable import Alarms
@testable import Books

private let owner = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let payee = Address(constant: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8")
private let thief = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
private let usd = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")
private let eur = Address(constant: "0xdAC17F958D2ee523a2206206994597C13D831ec7")
private let head = BlockRef(number: 100, hash: Hash(word: 1), time: 1000)
private let noCode = AccountCode([])

private func delegated(to target: Address) -> AccountCode { AccountCode([0xef, 0x01, 0x00] + target.bytes) }

private struct NonceCase: Sendable {
    let name: String
    var nonces: [UInt64: StateRules.OpenNonce] = [:]
    var authorized: [UInt64: Address] = [:]
    var before: AccountCode? = noCode
    var now: AccountCode = noCode
    var alarms: [Alarm.Kind] = []
    var unverified: [UInt64] = []
}

@Test(arguments: [
    NonceCase(name: "nothing happened"),
    NonceCase(name: "undrafted", nonces: [0: .foreign, 1: .foreign], alarms: [.nonceUsed]),
    NonceCase(name: "ours with no receipt", nonces: [0: .ours]),
    NonceCase(name: "drafted and not found", nonces: [0: .unverified], unverified: [0]),
    NonceCase(name: "a theft beside it", nonces: [0: .unverified, 1: .foreign], alarms: [.nonceUsed], unverified: [0]),
    NonceCase(name: "our delegation", nonces: [0: .foreign], authorized: [0: payee], now: delegated(to: payee)),
    NonceCase(
        name: "another at its nonce", nonces: [0: .foreign], authorized: [0: payee], now: delegated(to: thief),
        alarms: [.delegation]),
    NonceCase(name: "a theft at its nonce", nonces: [0: .foreign], authorized: [0: payee], alarms: [.nonceUsed]),
    NonceCase(name: "our revocation", nonces: [3: .foreign], authorized: [3: .zero], before: delegated(to: payee)),
    NonceCase(
        name: "a delegation at a payment's nonce", nonces: [0: .unverified], now: delegated(to: thief),
        alarms: [.delegation], unverified: [0]),
    NonceCase(
        name: "a theft under our old delegation", nonces: [4: .foreign], before: delegated(to: payee),
        now: delegated(to: payee), alarms: [.nonceUsed]),
    NonceCase(name: "code from nowhere", now: AccountCode([0]), alarms: [.codeChanged]),
    NonceCase(name: "code that was never read", before: nil, now: AccountCode([0])),
])
private func judgesNoncesAndCode(_ row: NonceCase) {
    let rules = StateRules(address: owner, account: AccountStates.Account(nonce: 5, code: row.now), head: head)
    let authorizations = row.authorized.map { Authorization(chainID: 1, address: $1, nonce: $0) }
    let judgement = rules.judge(row.nonces, authorizations: authorizations, earlierCode: row.before?.hash)
    #expect(judgement.alarms.map(\.kind) == row.alarms)
    #expect(judgement.unverified == row.unverified)
}

@Test(
    arguments: [
        (70, 30, 0, 0, 0), (40, 30, 0, 0, 30), (70, 0, 0, 30, 0), (60, 0, 0, 30, 10), (70, 30, 50, 0, 50),
        (0, 0, 0, .max, 0), (0, 0, .max, 0, .max),
    ] as [(UInt256, UInt256, UInt256, UInt256, UInt256)])
func aLossIsWhatNoMovementOrDraftAccountsFor(
    now: UInt256, sent: UInt256, received: UInt256, drafted: UInt256, loss: UInt256
) {
    let movements = [(owner, payee, sent), (payee, owner, received)].map {
        Movement(
            time: 0, block: 1, position: 0, address: owner, hash: nil, asset: .token(usd), sender: $0, recipient: $1,
            amount: $2
        )
    }
    #expect(StateRules.loss(from: 100, to: now, movements: movements, of: .token(usd), draftedAtMost: drafted) == loss)
}

private func sent(_ amount: UInt256, of token: Address = usd, to recipient: Address = payee) -> TokenEvent {
    TokenEvent(kind: .transfer, token: token, from: owner, to: recipient, amount: amount)
}

private func approved(_ amount: UInt256, of token: Address = usd) -> TokenEvent {
    TokenEvent(kind: .allowance, token: token, from: owner, to: thief, amount: amount)
}

private struct TransactionCase: Sendable {
    let name: String
    /// Whether it is our drafted payment of 100 USD to the payee.
    let isDrafted: Bool
    let events: [TokenEvent]
    let alarms: [UInt256]
}

@Test(arguments: [
    TransactionCase(name: "our payment", isDrafted: true, events: [sent(100)], alarms: []),
    TransactionCase(name: "taxed", isDrafted: true, events: [sent(99), sent(1, to: thief)], alarms: []),
    TransactionCase(name: "more of the same", isDrafted: true, events: [sent(100), sent(7)], alarms: [7]),
    TransactionCase(name: "another token", isDrafted: true, events: [sent(100), sent(7, of: eur)], alarms: [7]),
    TransactionCase(name: "logged twice", isDrafted: true, events: [sent(100, of: eur), sent(100)], alarms: []),
    TransactionCase(
        name: "logged three times", isDrafted: true, events: [sent(100), sent(100, of: eur), sent(100, of: eur)],
        alarms: [100]),
    TransactionCase(name: "undrafted", isDrafted: false, events: [sent(100)], alarms: [100]),
    TransactionCase(name: "poisoning", isDrafted: false, events: [sent(0), sent(5, of: thief)], alarms: []),
    TransactionCase(name: "what is left", isDrafted: false, events: [sent(2), approved(48)], alarms: [2]),
    TransactionCase(name: "more than was left", isDrafted: false, events: [sent(2), approved(51)], alarms: [2, 51]),
    TransactionCase(name: "a bare approval", isDrafted: false, events: [approved(48)], alarms: [48]),
])
private func judgesATransaction(_ row: TransactionCase) throws {
    var activity = Activity(hash: Hash(word: 2), stamp: head, position: 0)
    activity.events = row.events.enumerated().map { ($0, 0, $1) }
    let unit = Denomination(symbol: "X", decimals: 0)
    let call = Call(to: usd, data: ERC20.transfer.calldata([.address(payee), .uint(100)]))
    let rules = TransactionRules(
        activity: activity, address: owner, assets: GuardedAssets(coin: unit, tokens: [usd: unit, eur: unit]),
        draft: row.isDrafted ? try DraftedOutflows(of: call, from: owner, on: 1, transaction: nil) : nil,
        allowances: [AllowanceKey(of: approved(0)): 50])
    var expected = ExpectedOutflows(grants: [], uses: [:])
    #expect(rules.judge(expecting: &expected).alarms.map(\.amount) == row.alarms)
}

@Test(
    arguments: [
        (.inspected, nil, .close), (.unexplained, 1000, .alarm), (.unread, 1000, .wait), (.unread, 401, .wait),
        (.unread, 400, .alarm), (.unread, nil, .alarm), (.unread, 1001, .alarm),
    ] as [(OpenQuestion.Finding, UInt64?, OpenQuestion.Verdict)])
func aQuestionWaitsOnlyForAWhile(finding: OpenQuestion.Finding, askedAt: UInt64?, verdict: OpenQuestion.Verdict) {
    let question = OpenQuestion(address: owner, subject: .nonce(0), block: 1, askedAt: askedAt)
    #expect(question.verdict(given: finding, now: 1000) == verdict)
}
