import Envelope
import Ethereum
import TestSupport
import Testing

@testable import Watcher

private let alice = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let booked = Hash(keccak: [1])

private func payment(nonce: UInt64, landing: Payment.Landing? = nil) -> Payment {
    let transaction = Transaction(
        kind: .feeMarket, chainID: 1, nonce: nonce, call: Call(to: alice), gas: 21_000,
        fees: Transaction.Fees(gasPrice: 1))
    var payment = Payment(
        chainID: 1, sender: alice, keyHint: KeyHint(), claims: Claims(), attempts: [Attempt(transaction, from: alice)])
    payment.fate = landing == nil ? .unsigned : .confirmed
    payment.landing = landing
    return payment
}

@Test func aSyncRefreshesOnlyThePaymentsThatDisagreeWithItsBooks() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        try store.save([
            payment(nonce: 0, landing: Payment.Landing(hash: booked, block: 6, isFinal: true)),
            payment(nonce: 1, landing: Payment.Landing(hash: booked, block: 7, isFinal: false)),
            payment(nonce: 2, landing: Payment.Landing(hash: booked, block: 6, isFinal: false)),
            payment(nonce: 3, landing: Payment.Landing(hash: Hash(keccak: [2]), block: 7, isFinal: false)),
            payment(nonce: 4),
            payment(nonce: 5),
        ])
        for nonce in UInt64(0)...4 {
            try store.database.run(
                "INSERT INTO nonce_uses (chain_id, address, nonce, block, hash) VALUES (1, ?, ?, 7, ?)", alice, nonce,
                booked)
        }
        let books = Books(store, on: try store.network(forChain: 1, named: "mainnet"))
        #expect(try books.paymentsBehindTheBooks().map(\.nonce) == [2, 3, 4])
    }
}
