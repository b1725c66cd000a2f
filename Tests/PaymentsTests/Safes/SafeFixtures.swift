import Codecs
import Envelope
import Ethereum

@testable import Accounts
@testable import Payments

/// The Safe, its token and its transactions that the tests of Safes share.
enum SampleSafe {
    static let address = Sample.recipient(254)
    static let owners = [201, 202, 203].map(Sample.recipient)
    static let token = Token(
        chainID: 1, address: Sample.recipient(250), denomination: Denomination(symbol: "USD", decimals: 0))
    static let multiSend = Address(constant: "0x9641d764fc13c8B624c04430C7356C1C7C8102e2")

    static func transfer(to number: Int, _ amount: UInt256) -> Transfer {
        Transfer(recipient: Sample.recipient(number), asset: .token(token.address), amount: amount)
    }

    /// With a rate, the amount of `owed` is a price in thousands of euros.
    static func row(_ owed: Transfer, reference: String?, in batch: String, occurrence: UInt64 = 0, rate: Int? = nil)
        throws -> Payout
    {
        let conversion = try rate.map { try Conversion(amount: "\(owed.amount)000", currency: "EUR", rate: "\($0)") }
        let amount = try conversion?.amount(in: token.denomination) ?? owed.amount
        let transfer = Transfer(recipient: owed.recipient, asset: owed.asset, amount: amount)
        let content = DerivedReference.content(of: transfer, price: conversion?.price)
        return Payout(
            line: 1, currency: AssetInfo(token), payment: transfer,
            reference: reference ?? DerivedReference.make(from: content, occurrence: occurrence, in: batch),
            details: PayoutClaims(conversion: conversion))
    }

    /// With no order it is a rejection.
    static func proposal(_ orders: [Order], nonce: UInt64 = 0, threshold: UInt64 = 2) -> SafeProposal {
        let calls = orders.compactMap { SafeCall($0.call) }
        let call =
            calls.count > 1 ? MultiSend.batch(calls, through: multiSend) : calls.first ?? SafeCall(target: address)
        let transaction = SafeTransaction(safe: address, chainID: 1, nonce: nonce, call: call)
        return SafeProposal(
            transaction, id: UUID(version: 8, material: transaction.hash.bytes), claims: orders.map(\.claims),
            owners: owners, threshold: threshold, firstBlock: 0)
    }

    /// The rules see only signatures that were checked before, so any bytes will do.
    static func signature(by owner: Int) -> SafeSignature { SafeSignature(approvalBy: owners[owner]) }

    static func inclusion(block: UInt64 = 5, isFinal: Bool = false) -> ChainStatus.Inclusion {
        ChainStatus.Inclusion(hash: Hash(word: UInt256(block)), block: block, isFinal: isFinal)
    }
}
