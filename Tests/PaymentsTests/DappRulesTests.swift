import Ethereum
import Failures
import Testing

@testable import Payments

/// A payment with one of its attempts signed and handed to a node.
private func sentPayment(_ state: Payment.State, asCancel: Bool = false) throws -> Payment {
    var payment: Payment = try Sample.draft(Order(Call(to: Sample.recipient(1))), nonce: 0)
    if asCancel {
        let cancel: Transaction = Sample.transaction(Call(to: Sample.sender), nonce: 0, feeCap: 200)
        payment.attempts.append(Attempt(cancel, from: Sample.sender, isCancel: true, isReplacement: true))
    }
    let index: Int = asCancel ? payment.attempts.count - 1 : 0
    payment.attempts[index].signature = Sample.signature
    payment.attempts[index].isChosen = true
    let inclusion = ChainStatus.Inclusion(hash: payment.attempts[index].hash ?? Hash(word: 0), block: 1, isFinal: false)
    payment.status = ChainStatus(state, inclusion: state == .unknown ? nil : inclusion)
    return payment
}

@Test(arguments: [Payment.State.pending, .confirmed, .failed])
func dappHearsTheHashOfItsOwnTransaction(state: Payment.State) throws {
    let payment: Payment = try sentPayment(state)
    #expect(DappSendStatus(of: payment) == .sent(try #require(payment.attempts[0].hash)))
}

@Test func dappHearsNoHashOfWhatMayNotBePaid() throws {
    #expect(try DappSendStatus(of: sentPayment(.dropped)) == .unsent)
    #expect(try DappSendStatus(of: sentPayment(.replaced)) == .replaced)
    #expect(try DappSendStatus(of: sentPayment(.unknown)) == .nonceUsedByUnknown)
    #expect(try DappSendStatus(of: sentPayment(.pending, asCancel: true)) == .cancelling)
    #expect(try DappSendStatus(of: sentPayment(.cancelled, asCancel: true)) == .cancelled)
}

@Test(arguments: [Payment.State.pending, .confirmed, .unknown])
func dappMayNotRepeatWhatMayBePaid(state: Payment.State) throws {
    let earlier: Payment = try sentPayment(state)
    let failure: Failure? = #expect(throws: Failure.self) {
        try DappRetryRules.refuseRepeat(of: earlier.transaction.call, among: [earlier])
    }
    #expect(failure?.code == .mayPayTwice)
    try DappRetryRules.refuseRepeat(of: Call(to: Sample.recipient(2)), among: [earlier])
}
