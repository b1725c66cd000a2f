import Ethereum
import TestSupport
import Testing

/// The amounts were worked out with Python's integers.
@Test(
    arguments: [
        ("4200", "3120.55", 18, "1345916585217349505"), ("3900", "0.92", 6, "4239130434"),
        ("4200.5", "1", 6, "4200500000"),
        ("2", "3", 0, "0"), ("100000", "30000", 2, "333"),
        ("1", "0.000000000000000001", 18, "1" + String(repeating: "0", count: 36)),
    ] as [(String, String, UInt8, String)])
func aPriceIsConvertedExactlyAndRoundedDown(price: String, rate: String, decimals: UInt8, amount: String) throws {
    let conversion = try Conversion(amount: price, currency: "usd", rate: rate)
    #expect(try conversion.amount(in: Denomination(symbol: "T", decimals: decimals)).description == amount)
    #expect(try Conversion(json: conversion.json) == conversion)
}

@Test(arguments: [("0", 18), ("1234567.123456789012345678", 18), ("1", 255)] as [(String, UInt8)])
func aConversionThatCannotBeExactIsRefused(rate: String, decimals: UInt8) {
    expectFailure(.badAmount) {
        try Conversion(amount: "1", currency: "USD", rate: rate).amount(
            in: Denomination(symbol: "T", decimals: decimals))
    }
}
