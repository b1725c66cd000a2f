import Codecs
import Ethereum

@testable import Node

/// The input is the body of an HTTP reply. Each reply in it is read as the answer to every kind of query.
func fuzzNode(_ input: Bytes) throws {
    let http = HTTPReply(status: 200, body: input, retryAfterSeconds: nil)
    let parsed = try ParsedReply(http, from: ServerURL("http://localhost/secret-key"))
    for reply in parsed.byID.values { try readAsEveryAnswer(reply) }
    if let refusal = parsed.unaddressed { try readAsEveryAnswer(.failure(refusal)) }
}

private func readAsEveryAnswer(_ reply: Reply) throws {
    func read<Value>(_ query: Query<Value>) throws {
        var replies: ArraySlice<Reply> = query.calls.map { _ in reply }[...]
        try refusable { try query.read(&replies) }
    }
    let (hash, call) = (Hash(word: 1), Call(to: .zero))
    let transaction = Transaction(kind: .legacy, chainID: 1, nonce: 0, call: call, gas: 0, fees: .init(gasPrice: 0))
    try read(.chainID)
    try read(.blocksBehind)
    try read(.finality)
    try read(.blockReceipts(1))
    try read(.feeHistory)
    try read(.transactionCount(of: .zero, at: .latest))
    try read(.balance(of: .zero, in: .coin, at: .latest))
    try read(.balance(of: .zero, in: .token(.zero), at: .latest))
    try read(.gas(for: call, from: .zero))
    try read(GasPriceOracle.l1Fee(for: transaction))
    try read(.send(SignedTransaction(transaction, signature: Signature(r: 1, s: 1, isYOdd: false))))
    try read(.receipt(of: hash))
    try read(Query.transaction(hash).map { $0.value?.verified() })
    try read(Query.transactions(inBlock: 1).map { $0.map { $0.verified() } })
}
