import Codecs
import Ethereum
import Node
import Testing

@Test(arguments: [
    "already known", "Known transaction", "known transaction: 0a1b", "AlreadyKnown", "transaction already imported",
    "existing tx with same hash",
])
func aTransactionThatTheNodeHasCountsAsAccepted(message: String) {
    #expect(Submission(Refusal(message: message)) == .accepted)
}

@Test(arguments: ["nonce too low: next nonce 5, tx nonce 4", "Nonce too low", "OldNonce"])
func aSpentNonceIsToldInEachClientsWords(message: String) {
    #expect(Submission(Refusal(message: message)) == .nonceUsed)
}

@Test(arguments: [
    "replacement transaction underpriced", "Replacement transaction underpriced", "ReplacementNotAllowed",
    "could not replace existing tx",
])
func aRivalInThePoolIsToldInEachClientsWords(message: String) {
    #expect(Submission(Refusal(message: message)) == .outbid(Refusal(message: message)))
}

@Test(arguments: [
    "transaction underpriced", "FeeTooLow",
    "transaction gas price below minimum: gas tip cap 1, minimum needed 25000000000",
])
func aLowFeeIsToldInEachClientsWords(message: String) {
    #expect(Submission(Refusal(message: message)) == .underpriced(Refusal(message: message)))
}

@Test(arguments: [
    "unknown transaction type", "insufficient funds for gas * price + value",
    "Upfront gas cost exceeds account balance",
    "invalid sender", "txpool is full",
])
func anythingElseIsARefusal(message: String) {
    #expect(Submission(Refusal(message: message)) == .refused(Refusal(message: message)))
}

@Test func aRevertReasonIsFoundWhereEachClientPutsIt() {
    let data = ABIFunction(constant: "Error(string)").calldata([.string(Bytes("no".utf8))]).prefixedHex
    let places: [JSON] = [
        .string(data), .string("Reverted \(data)"), .string("err: \(data) (supplied gas 9)"), ["data": data],
    ]
    for place in places {
        #expect(Refusal(code: -32015, message: "VM execution error", data: place).reason == "\"no\"")
    }
}

@Test func tooManyResultsIsNotThrottling() {
    #expect(!Refusal(code: -32005, message: "query returned more than 10000 results").isThrottling)
    #expect(Refusal(code: -32005, message: "project ID request rate exceeded").isThrottling)
}
