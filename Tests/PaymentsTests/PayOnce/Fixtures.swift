import Envelope
import Ethereum

@testable import Accounts
@testable import Payments

/// The sender, recipients and drafts that the tests of the rules against paying twice share.
enum Sample {
    static let sender = recipient(255)
    static let network = Network(name: "dev", chainID: 1, symbol: "ETH", urls: [], explorerAPI: nil, proxy: nil)
    /// The rules see only signatures that were checked before, so any value will do.
    static let signature = Signature(r: 1, s: 1, isYOdd: false)

    static func recipient(_ number: Int) -> Address {
        Address(exactly: Array(repeating: UInt8(number), count: 20)) ?? .zero
    }

    static func transfer(to number: Int, _ amount: UInt256) -> Transfer {
        Transfer(recipient: recipient(number), asset: .coin, amount: amount)
    }

    static func transaction(_ call: Call, nonce: UInt64, feeCap: UInt256 = 100) -> Transaction {
        Transaction(
            kind: .feeMarket, chainID: 1, nonce: nonce, call: call, gas: 21_000,
            fees: Transaction.Fees(cap: feeCap, tip: 10))
    }

    static func draft(_ order: Order, nonce: UInt64, feeCap: UInt256 = 100, feeBumps: Int = 0) throws -> Payment {
        let first = transaction(order.call, nonce: nonce, feeCap: feeCap)
        return Payment(
            chainID: 1, sender: sender, keyHint: KeyHint(), claims: order.claims,
            attempts: try first.ladder(from: sender, feeBumps: feeBumps, cancelGas: 21_000))
    }

    /// A row whose amount is a price in dollars, paid at `rate`.
    static func row(_ price: Transfer, reference: String?, in batch: String, rate: Int) throws -> Payout {
        let conversion = try Conversion(amount: "\(price.amount)", currency: "USD", rate: "\(rate)")
        let amount = try conversion.amount(in: network.coin)
        let transfer = Transfer(recipient: price.recipient, asset: price.asset, amount: amount)
        return row(transfer, reference: reference, in: batch, conversion: conversion)
    }

    /// A row with no reference gets the one that `pay` derives.
    static func row(_ transfer: Transfer, reference: String?, in batch: String, conversion: Conversion? = nil) -> Payout
    {
        let content = DerivedReference.content(of: transfer, price: conversion?.price)
        return Payout(
            line: 1, currency: AssetInfo(coinOf: network), payment: transfer,
            reference: reference ?? DerivedReference.make(from: content, occurrence: 0, in: batch),
            details: PayoutClaims(conversion: conversion))
    }
}
