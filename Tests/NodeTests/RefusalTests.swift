import Codecs
import Ethereum
import Node
import Testing

@Test(arguments: [
    "already known", "Known transaction", "known transaction: 0a1b", "AlreadyKnown", "transaction already imported",
    "existing tx with same hash",
])
func aTransactionThatTheNodeHasCountsAsAccepted(message: String) {
    #expect(Submission(RPCError(message: message)) == .accepted)
}

@Test(arguments: ["nonce too low: next nonce 5, tx nonce 4", "Nonce too low", "OldNonce"])
func aSpentNonceIsToldInEachClientsWords(message: String) {
    #expect(Submission(RPCError(message: message)) == .nonceUsed)
}

@Test(arguments: [
    "replacement transaction underpriced", "Replacement transaction underpriced", "ReplacementNotAllowed",
    "could not replace existing tx",
    "Transaction gas price is too low. There is another transaction with same nonce in the queue.",
])
func aRivalInThePoolIsToldInEachClientsWords(message: String) {
    #expect(Submission(RPCError(message: message)) == .outbid(RPCError(message: message)))
}

@Test(arguments: [
    "transaction underpriced", "FeeTooLow", "max fee per gas less than block base fee",
    "Gas price below configured minimum gas price", "Gas price below current base fee",
    "transaction gas price below minimum: gas tip cap 1, minimum needed 25000000000",
])
func aLowFeeIsToldInEachClientsWords(message: String) {
    #expect(Submission(RPCError(message: message)) == .underpriced(RPCError(message: message)))
}

@Test(arguments: [
    "unknown transaction type", "insufficient funds for gas * price + value",
    "Upfront gas cost exceeds account balance",
    "invalid sender", "txpool is full", "tx fee (2.10 ether) exceeds the configured cap (1.00 ether)",
    "only replay-protected (EIP-155) transactions allowed over RPC", "oversized data",
    "transaction type not supported", "transaction gas limit too high", "exceeds block gas limit",
    "max priority fee per gas higher than max fee per gas",
    "invalid sender: invalid chain id for signer: have 1 want 61", "intrinsic gas too low",
    "insufficient gas for floor data gas cost", "Transaction fee cap exceeded", "Wrong chainId",
    "ChainId is required", "InsufficientFunds", "Insufficient funds for gas * price + value",
])
func anythingElseIsARefusal(message: String) {
    #expect(Submission(RPCError(message: message)) == .refused(RPCError(message: message)))
    #expect(!RPCError(code: -32005, message: message).isThrottling)
}

@Test func aRevertReasonIsFoundWhereEachClientPutsIt() {
    let data = ABIFunction(constant: "Error(string)").calldata([.string(Bytes("no".utf8))]).prefixedHex
    let places: [JSON] = [
        .string(data), .string("Reverted \(data)"), .string("err: \(data) (supplied gas 9)"), ["data": data],
    ]
    for place in places {
        #expect(RPCError(code: -32015, message: "VM execution error", data: place).reason == "\"no\"")
    }
}

@Test func tooManyResultsIsNotThrottling() {
    #expect(!RPCError(code: -32005, message: "query returned more than 10000 results").isThrottling)
    #expect(RPCError(code: -32005, message: "project ID request rate exceeded").isThrottling)
}

@Test(arguments: [
    "return data out of bounds", "invalid code: must not begin with 0xef", "max code size exceeded",
    "stack underflow (0 <=> 1)", "invalid opcode: INVALID", "out of gas", "gas required exceeds allowance (0)",
    "insufficient funds for transfer", "execution reverted: rate limit exceeded", "execution reverted: batch archived",
])
func aFailedRunIsTheCallsFault(message: String) {
    let refusal = RPCError(code: -32000, message: message)
    #expect(refusal.isExecutionFailure)
    #expect(!refusal.isThrottling && !refusal.isAboutBatchSize && !refusal.isAboutMissingState)
}

@Test(arguments: [
    "execution aborted (timeout = 5s)", "request timed out", "See the plans at chainstack.com",
    "No state available for block 0x12", "the method eth_call does not exist/is not available",
])
func aNodesOwnTroubleIsNoFailedRun(message: String) {
    #expect(!RPCError(code: -32000, message: message).isExecutionFailure)
}

@Test(arguments: [
    "No state available for block 0x12", "historical state 0xab is not available", "pruned history unavailable",
    "header not found", "missing trie node", "Archive requests require a personal token",
])
func missingStateIsToldInEachClientsWords(message: String) {
    #expect(RPCError(message: message).isAboutMissingState)
    #expect(RPCError(message: message).failure(of: "eth_getBalance").remedy.text.contains("archive node"))
}

@Test func aRevertReasonNeedsNoPadding() {
    let data = ABIFunction(constant: "Error(string)").calldata([.string(Bytes("no".utf8))])
    let refusal = RPCError(code: 3, message: "execution reverted", data: .string(Bytes(data.dropLast(30)).prefixedHex))
    #expect(refusal.reason == "\"no\"")
}

@Test(arguments: [
    "finalized block not found", "Unknown block", "'finalized' tag not supported on pre-merge network",
    "invalid argument 0: hex string without 0x prefix", "Invalid params: Invalid block number: missing 0x prefix.",
])
func nothingFinalisesWhereTheNodeSaysSo(message: String) {
    #expect(Finality(RPCError(message: message)) == .unsupported)
}

@Test(arguments: ["internal error", "request timed out", "no backend is currently healthy", "header not found"])
func anyOtherErrorSaysNothingOfFinality(message: String) {
    #expect(Finality(RPCError(message: message)) == .unknown(RPCError(message: message)))
}
