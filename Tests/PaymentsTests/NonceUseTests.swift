import Envelope
import Ethereum
import TestSupport
import Testing

@testable import Accounts
@testable import Books
@testable import Database
@testable import Payments

private let alice = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let booked = Hash(keccak: [1])

private func payment(nonce: UInt64, inclusion: ChainStatus.Inclusion? = nil) -> Payment {
    let transaction = Transaction(
        kind: .feeMarket, chainID: 1, nonce: nonce, call: Call(to: alice), gas: 21_000,
        fees: Transaction.Fees(gasPrice: 1))
    var payment = Payment(
        chainID: 1, sender: alice, keyHint: KeyHint(), claims: Claims(), attempts: [Attempt(transaction, from: alice)])
    payment.status = inclusion.map { .mined($0, .confirmed) } ?? .unsigned
    return payment
}

@Test func aSyncRefreshesOnlyThePaymentsThatDisagreeWithItsBooks() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        try PaymentTable(store).save([
            payment(nonce: 0, inclusion: ChainStatus.Inclusion(hash: booked, block: 6, isFinal: true)),
            payment(nonce: 1, inclusion: ChainStatus.Inclusion(hash: booked, block: 7, isFinal: false)),
            payment(nonce: 2, inclusion: ChainStatus.Inclusion(hash: booked, block: 6, isFinal: false)),
            payment(nonce: 3, inclusion: ChainStatus.Inclusion(hash: Hash(keccak: [2]), block: 7, isFinal: false)),
            payment(nonce: 4),
            payment(nonce: 5),
        ])
        for nonce in UInt64(0)...4 {
            try store.database.run(
                "INSERT INTO nonce_uses (chain_id, address, nonce, block, hash) VALUES (1, ?, ?, 7, ?)", alice, nonce,
                booked)
        }
        let books = Books(store, on: try NetworkTable(store).network(forChain: 1, named: "mainnet"))
        #expect(try books.nonceUses.paymentsBehindTheBooks().map(\.nonce) == [2, 3, 4])
    }
}
