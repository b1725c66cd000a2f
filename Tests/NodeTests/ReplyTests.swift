import CCurl
import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

@testable import Node

private let hash = Hash(word: 7)
private let bob = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")

private func http(_ body: String, status: Int = 200) -> HTTPReply {
    HTTPReply(status: status, body: Bytes(body.utf8), retryAfterSeconds: nil)
}

/// What becomes of each of `count` calls that get this reply.
private func outcomes(_ reply: HTTPReply, count: Int = 2, method: String = "eth_call") throws -> [Endpoint.Outcome] {
    let replies = try ParsedReply(reply, from: ServerURL("http://localhost")).replies(to: Array(0..<count))
    let call = RPCCall(method: method, parameters: [])
    return (0..<count).map { Endpoint.Outcome(of: replies[$0], to: call, inBatch: count > 1) }
}

private func read<Value>(_ query: Query<Value>, from reply: Reply) throws -> Value {
    var replies: ArraySlice<Reply> = [reply]
    return try query.read(&replies)
}

@Suite struct Batches {
    @Test(arguments: [
        (200, #"[{"id":1,"error":{"code":-32600,"message":"batch too large"}}]"#),
        (200, #"{"id":null,"error":{"code":-32000,"message":"batch limit 100 exceeded"}}"#),
        (200, #"{"id":null,"error":{"code":-32005,"message":"Number of requests exceeds max batch size"}}"#),
        (200, #"{"id":null,"error":{"code":-32014,"message":"maximum 10 calls in 1 batch"}}"#),
        (200, #"[{"id":null,"error":{"code":-32005,"message":"method eth_getLogs in batch triggered rate limit"}}]"#),
        (403, #"{"id":1,"error":{"code":-32602,"message":"Archive requests require a personal token"}}"#),
        (400, #"{"id":0,"error":{"code":-32600,"message":"no"}}"#),
    ])
    func aRefusedBatchBlamesNoCall(status: Int, body: String) throws {
        #expect(try outcomes(http(body, status: status)) == [.leftOut, .leftOut])
    }

    @Test(arguments: [
        #"{"code":-32005,"message":"Too Many Requests"}"#,
        #"{"id":2,"error":{"code":-32005,"message":"You've exceeded the RPS limit available on the current plan."}}"#,
        #"{"id":2,"error":{"code":429,"message":"Your app has exceeded its capacity"}}"#,
        #"{"id":2,"error":{"code":-32005,"message":"limit exceeded"}}"#,
        #"{"id":null,"error":{"code":-32007,"message":"15/second request limit reached"}}"#,
    ])
    func throttlingOfPartOfABatchKeepsTheRest(error: String) throws {
        #expect(try outcomes(http(#"[{"id":1,"result":"0x"},\#(error)]"#)) == [.answered, .throttled])
    }

    @Test func aBusyStatusNeedsNoBody() throws {
        #expect(try outcomes(http("<html>", status: 429)) == [.throttled, .throttled])
    }

    @Test func callsPastTheSizeOfAReplyAreAskedAgain() throws {
        let body = #"[{"id":1,"result":"0x"},{"id":2,"error":{"code":-32003,"message":"response too large"}}]"#
        #expect(try outcomes(http(body)) == [.answered, .leftOut])
    }

    @Test(arguments: ["limit exceeded", "query returned more than 10000 results", "up to a 10 block range"])
    func aLimitOnLogsIsAnAnswer(message: String) throws {
        let reply = http(#"{"id":1,"error":{"code":-32005,"message":"\#(message)"}}"#, status: 400)
        #expect(try outcomes(reply, count: 1, method: "eth_getLogs") == [.answered])
    }

    @Test func aResetStreamIsAHangUp() {
        #expect(HTTPClient.isHangUp(CURLE_HTTP2) && HTTPClient.isHangUp(CURLE_HTTP2_STREAM))
        #expect(!HTTPClient.isHangUp(CURLE_OPERATION_TIMEDOUT))
    }
}

@Suite struct Receipts {
    private let place: JSON = ["transactionHash": hash, "blockNumber": "0x5", "blockHash": hash, "logs": [JSON]()]

    @Test(arguments: [
        (21_000, 21_000, "0x", true), (21_068, 21_068, "0x01", true), (30_000, 90_000, "0x01", true),
        (90_000, 90_000, "0x01", false),
    ])
    func beforeByzantiumAFailureUsedAllItsGas(used: Int, limit: Int, input: String, succeeded: Bool) throws {
        let transaction = try ListedTransaction(json: [
            "hash": hash, "from": bob, "to": bob, "gas": UInt64(limit).quantity, "input": input,
        ])
        let json = place.merging(["root": hash, "status": JSON.null, "gasUsed": UInt64(used).quantity])
        #expect(try Receipt(json: json, of: transaction).succeeded == succeeded)
    }

    @Test func aReceiptWithNoOutcomeIsNotASuccess() {
        expectFailure(.malformed, mentioning: "neither a status") { try Receipt(json: place) }
    }

    @Test func aStatusOutranksARoot() throws {
        #expect(try !Receipt(json: place.merging(["root": "0x", "status": "0x0"])).succeeded)
    }

    @Test func aNodeThatIsIndexingCannotTellYet() throws {
        let reply: Reply = .failure(RPCError(code: -32000, message: "transaction indexing is in progress"))
        #expect(try read(.receipt(of: hash), from: reply).isUndecided)
        #expect(try read(.transaction(hash), from: reply).isUndecided)
        #expect(try read(.blockReceipts(5), from: reply).isUndecided)
    }

    @Test func blockReceiptsMustBeOfTheBlockAskedFor() throws {
        let reply: Reply = .success(.array([place.merging(["status": "0x1"])]))
        #expect(try read(.blockReceipts(5), from: reply).value?.count == 1)
        expectFailure(.malformed, mentioning: "another block") { try read(.blockReceipts(6), from: reply) }
    }
}

@Suite struct ExplorerPages {
    private let row = #"{"blockNumber":"9","hash":"\#(hash)","from":"\#(bob)","to":"\#(bob)","value":"5"}"#

    private func page(_ body: String) throws -> ExplorerPage {
        try ExplorerPage(http(body), from: ServerURL("http://localhost"))
    }

    @Test func genesisFundsAreNoTransaction() throws {
        let genesis = #"{"blockNumber":"0","hash":"GENESIS_5aaeb6","from":"GENESIS","to":"\#(bob)","value":"9"}"#
        let expected = try ExplorerRow(json: JSON(parsing: Bytes(row.utf8)))
        #expect(try page(#"{"status":"1","message":"OK","result":[\#(genesis),\#(row)]}"#) == .rows([expected]))
    }

    @Test func blockscoutsStatusTwoIsNotAnEmptyList() throws {
        #expect(try page(#"{"status":"2","message":"Not done","result":[]}"#) == .incomplete([]))
        #expect(try page(#"{"status":"0","message":"No internal transactions found","result":[]}"#) == .rows([]))
    }

    @Test func aFailureIsNotAnEmptyList() throws {
        #expect(try page(#"{"status":"0","message":"NOTOK","result":"Max rate limit reached"}"#) == .throttled)
        let refused = try page(#"{"status":"0","message":"NOTOK","result":"Invalid API Key"}"#)
        #expect(refused == .refused(reason: "\"NOTOK: Invalid API Key\""))
    }
}

@Suite(.needsVectors) struct RecordedReplies {
    /// The reply in one of the execution-apis files, which is the line that starts with `<<`.
    private func reply(_ name: String) throws -> Reply {
        let lines = try Vectors.bytes("nodes/execution-apis/tests/\(name).io").split(separator: UInt8(ascii: "\n"))
        let line = try #require(lines.first { $0.starts(with: "<<".utf8) })
        let reply = HTTPReply(status: 200, body: Bytes(line.dropFirst(2)), retryAfterSeconds: nil)
        return try #require(ParsedReply(reply, from: ServerURL("http://localhost")).byID[0])
    }

    @Test(arguments: ["access-list", "blob-tx", "dynamic-fee", "legacy-contract", "legacy-receipt", "setcode-tx"])
    func receiptsOfEveryType(name: String) throws {
        #expect(try Receipt(json: reply("eth_getTransactionReceipt/get-\(name)").get()).succeeded)
    }

    @Test(arguments: ["access-list", "blob-tx", "dynamic-fee", "legacy-create", "legacy-tx", "setcode-tx"])
    func transactionsOfEveryType(name: String) throws {
        let transaction = try BlockTransaction(json: reply("eth_getTransactionByHash/get-\(name)").get())
        #expect((transaction.listed.verified() == nil) == (name == "blob-tx"))
    }

    @Test func aBlockWithItsReceipts() throws {
        let block = try reply("eth_getBlockByNumber/get-latest").get()
        let number = try BlockHeader(json: block).number
        let receipts = try read(.blockReceipts(number), from: reply("eth_getBlockReceipts/get-block-receipts-latest"))
        let transactions: [ListedTransaction] = try block.required("transactions")
        #expect(receipts.value?.map(\.transactionHash) == transactions.map(\.hash))
    }

    @Test func feeHistory() throws {
        let history = try read(.feeHistory, from: reply("eth_feeHistory/fee-history"))
        #expect(history?.nextBaseFee == 0x342a_385a)
        #expect(history?.tips == [1])
    }

    @Test(arguments: [
        ("eth_call/call-revert-abi-error", "\"user error\""), ("eth_call/call-revert-abi-panic", "Solidity panic 0x1"),
        ("eth_estimateGas/estimate-call-abi-error", "\"user error\""),
        ("eth_estimateGas/estimate-failed-call", "the contract's own error"),
    ])
    func reverts(name: String, words: String) throws {
        guard case .failed(let reason) = try read(.gas(for: Call(to: bob), from: bob), from: reply(name)) else {
            Issue.record("the call succeeded")
            return
        }
        #expect(reason.hasPrefix(words))
    }

    @Test func aMainnetBlockFromBeforeByzantium() throws {
        let folder = "nodes/ethereum-etl/tests/resources"
        let block = try Vectors.json(
            "\(folder)/test_export_blocks_job/block_with_logs/web3_response.eth_getBlockByNumber_0x76250_true.json")
        let transactions: [BlockTransaction] = try block.required("result") { try $0.required("transactions") }
        #expect(transactions.count == 4)
        for transaction in transactions {
            let name = "web3_response.eth_getTransactionReceipt_\(transaction.listed.hash).json"
            let file = try Vectors.json("\(folder)/test_export_receipts_job/receipts_with_logs/\(name)")
            let receipt = try Receipt(json: file.required("result") { $0 }, of: transaction.listed)
            #expect(receipt.succeeded)
        }
    }
}
