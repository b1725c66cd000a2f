import Codecs
import Envelope
import Ethereum
import Review
import Screens
import Terminal

@testable import AddressBook

private let sender = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
private let contact = Contact(name: "Alice", address: Address(constant: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8"))

/// All that `coldpair-sign review` does with requests once it has read them.
func review(_ requests: [Request], descriptors: [ContractDescriptor] = []) throws {
    guard !requests.isEmpty else { return }
    let knowledge = ReviewContext(contacts: [contact], ownAddresses: [sender: "cold"], descriptors: descriptors)
    let batch = try BatchReview(requests, knowing: knowledge)
    try require("the screen is safe to print") {
        [false, true].flatMap { batch.screen(in: Layout(width: 80), detailed: $0) }.allSatisfy {
            $0.text == $0.text.escaped
        }
    }
}

private func review(_ payload: Payload) throws { try review([Request(from: sender, payload: payload)]) }

func fuzzRLP(_ input: Bytes) throws {
    try refusable {
        let item = try RLP(parsing: input[...])
        return try require("RLP has one encoding") { item.encoded == input }
    }
    try refusable { try review(Payload(.authorization, bytes: input)) }
    guard try !Transaction.isSigned(input) else {
        let signed = try SignedTransaction(raw: input)
        try require("a signed transaction has one encoding") { signed.raw == input }
        return try refusable { try VerifiedTransaction(signed) }
    }
    let transaction = try Transaction(unsignedBytes: input)
    try require("the bytes that are signed are the bytes that came") { transaction.unsignedBytes == input }
    try require("a transaction reads back from its JSON") { try Transaction(json: transaction.json) == transaction }
    try review(.transaction(transaction))
}

/// The input is a function's declaration on one line, then a contract's 20 bytes, then the encoded arguments.
func fuzzABI(_ input: Bytes) throws {
    let line: ArraySlice<UInt8> = input.prefix { $0 != 0x0a }
    let rest: ArraySlice<UInt8> = input.dropFirst(line.count + 1)
    let function = try ABIFunction(parsing: String(decoding: line, as: UTF8.self))
    try require("a signature reads back") { try ABIFunction(parsing: function.signature).topic == function.topic }
    try refusable {
        try function.calldata(parsing: rest.split(separator: 0x0a).map { String(decoding: $0, as: UTF8.self) })
    }
    let calldata: Bytes = function.selector + rest.dropFirst(20)
    if let decoding = function.decode(calldata: calldata) {
        try require("calldata has one encoding") { function.calldata(decoding.values) + decoding.leftover == calldata }
    }
    _ = (RevertReason.describe(calldata), ERC20.text(inResult: Bytes(rest)))
    let call = Call(
        to: try Address(bytes: Bytes(rest.prefix(20))), value: UInt256(UInt64(line.count % 2)), data: calldata)
    let fees = Transaction.Fees(cap: 2, tip: 1)
    try review(.transaction(Transaction(kind: .feeMarket, chainID: 1, nonce: 0, call: call, gas: 1 << 20, fees: fees)))
}

/// What is not JSON is reviewed as a personal message, which may be a sign-in.
func fuzzTypedData(_ input: Bytes) throws {
    guard [UInt8(ascii: "{"), UInt8(ascii: "[")].contains(input.first) else {
        return try review(.personalMessage(input))
    }
    let payload = try Payload(typedData: JSON(parsing: input))
    try require("typed data keeps its hash in a QR code") {
        try Payload(payload.kind, bytes: payload.bytes).signingHash == payload.signingHash
    }
    try review(payload)
}

/// The input is a JSON object: a `descriptor`, any file that it `includes`, and a `request` in JSON or hex.
func fuzzDescriptor(_ input: Bytes) throws {
    let json = try JSON(parsing: input)
    let descriptor = try ContractDescriptor(json: json.required("descriptor")) { _ in try json.required("includes") }
    try require("a descriptor reads back from the vault") {
        try ContractDescriptor(json: descriptor.json) == descriptor
    }
    _ = descriptor.fields
    let envelope: Envelope = try json.required("request") {
        if case .string(let hex) = $0 { try Envelope(line: hex) } else { try Envelope(json: $0) }
    }
    try review(envelope.requests, descriptors: [descriptor])
}
