import Codecs
import Ethereum
import Testing

private let alice = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
private let bob = Address(constant: "0xfB6916095ca1df60bB79Ce92cE3Ea74c37c5d359")

private func isMinable(_ call: Call, gas: UInt64, from sender: Address? = alice) -> Bool {
    let transaction = Transaction(kind: .legacy, chainID: 1, nonce: 0, call: call, gas: gas, fees: .init(gasPrice: 1))
    return transaction.ruleBrokenUnderEveryFork(from: sender) == nil
}

@Test(arguments: [
    (Call(to: alice, value: 5), 12_000), (Call(to: bob), 15_000), (Call(to: bob, value: 5), 21_000),
    (Call(to: nil), 24_000),
    // Amsterdam's floor for calldata is 76,000 here, so the old rules are the cheaper.
    (Call(to: bob, data: Bytes(repeating: 0, count: 1000)), 25_000),
])
func theLeastGasIsThatOfTheCheapestFork(call: Call, least: Int) {
    #expect(isMinable(call, gas: UInt64(least)))
    #expect(!isMinable(call, gas: UInt64(least - 1)))
}

@Test func anUnknownSenderMayBePayingItself() {
    #expect(isMinable(Call(to: bob, value: 5), gas: 12_000, from: nil))
}

@Test func creationCodeMayBeAsLongAsAmsterdamAllows() {
    #expect(isMinable(Call(to: nil, data: Bytes(repeating: 1, count: 131_072)), gas: 300_000_000))
    #expect(!isMinable(Call(to: nil, data: Bytes(repeating: 1, count: 131_073)), gas: 300_000_000))
}
