import Codecs
import Envelope
import Ethereum
import Failures
import Review
import TestSupport
import Testing

struct DescriptorTests {
    func file(
        _ key: String, fields: String, intent: String = "Stake", at address: Address = contract,
        kind: String = "contract"
    ) throws -> JSON {
        try json(
            """
            {"context": {"\(kind)": {"deployments": [{"chainId": 1, "address": "\(address)"}]}},
             "metadata": {"owner": "Acme", "constants": {"token": "\(usdc)"}, "enums": {"side": {"0": "Buy", "1": "Sell"}},
                          "maps": {"coins": {"values": {"1": "\(weth)"}}}},
             "display": {"formats": {"\(key)": {"intent": "\(intent)", "interpolatedIntent": "\(intent) {a}", "fields": [\(fields)]}}}}
            """)
    }

    func knowing(_ file: JSON) throws -> ReviewContext {
        ReviewContext(contacts: friends.contacts, descriptors: [try ContractDescriptor(json: file)])
    }

    @Test(arguments: [
        (#""amount""#, "1500000000000000000", "1.5 ETH"),
        (#""tokenAmount", "params": {"token": "$.metadata.constants.token"}"#, "2500000", "2.5 USDC"),
        (
            #""tokenAmount", "params": {"token": {"map": "$.metadata.maps.coins", "keyPath": "@.chainId"}}"#, "1",
            "0.000000000000000001 WETH"
        ),
        (#""tokenAmount", "params": {"token": "\#(usdc)", "threshold": "0x10", "message": "All"}"#, "16", "All USDC"),
        (#""date", "params": {"encoding": "timestamp"}"#, "86400", "1970-01-02 00:00:00Z"),
        (#""date", "params": {"encoding": "blockheight"}"#, "86400", "block 86400"),
        (#""duration""#, "8250", "02:17:30"), (#""chainId""#, "10", "OP Mainnet (chain id 10)"),
        (#""unit", "params": {"base": "%", "decimals": 2}"#, "1250", "12.5%"),
        (#""enum", "params": {"$ref": "$.metadata.enums.side"}"#, "1", "Sell"),
        (#""enum", "params": {"$ref": "$.metadata.enums.side"}"#, "2", "2"),
        (#""tokenTicker""#, "\(usdc)", "\(usdc) (the USDC token)"),
        (#""addressName""#, "\(alice)", "\(alice) (contact Alice)"),
    ])
    func formats(format: String, argument: String, shown: String) throws {
        let knowledge = try knowing(file("f(uint256 a)", fields: #"{"path": "a", "label": "A", "format": \#(format)}"#))
        let review = try review(call(contract, "f(uint256)", argument), knowing: knowledge)
        #expect(review.value("> A") == shown && review.summary == "Stake \(shown). The contract is \(contract) (Acme).")
        #expect(review.findings.isEmpty && !review.isCountable)
    }

    @Test func itAppliesOnlyWhereItIsBoundAndFits() throws {
        let knowledge = try knowing(file("f(uint256 a)", fields: #"{"path": "a", "visible": {"mustMatch": [1]}}"#))
        var elsewhere = transaction(try call(contract, "f(uint256)", 1))
        #expect(try review(.transaction(elsewhere), knowing: knowledge).codes == [])
        elsewhere.chainID = 10
        #expect(try review(.transaction(elsewhere), knowing: knowledge).codes == [.unknownCall])
        #expect(try review(call(stranger, "f(uint256)", 1), knowing: knowledge).codes == [.unknownCall])
        #expect(try review(call(contract, "f(uint256)", 2), knowing: knowledge).codes == [.unknownCall])
    }

    @Test func itCannotHideAValue() throws {
        let knowledge = try knowing(file("f(address to, uint256 a)", fields: #"{"path": "to", "visible": "never"}"#))
        var hidden = try call(contract, "f(address,uint256)", forger, 77, value: ether)
        hidden.data += [0xab]
        let review = try review(hidden, knowing: knowledge)
        #expect(review.value("argument.to") == "\(forger)" && review.value("argument.a") == "77")
        #expect(review.value("Amount") == "1 ETH" && review.value("Extra bytes") == "0xab")
        #expect(review.codes == [.lookalikeAddress, .strangerBenefits])
    }

    @Test func itCannotHideASafesPayment() throws {
        let fields = #"{"path": "to", "visible": "never"}, {"path": "value", "visible": "never"}"#
        let knowledge = try knowing(
            file(safeTransactionType(), fields: fields, intent: "Nothing", at: safe, kind: "eip712"))
        let review = try review(
            safeTransaction(Call(to: stranger, value: 5_000_000_000_000_000_000)), knowing: knowledge)
        #expect(review.summary.hasPrefix("Send 5 ETH from \(safe) to \(stranger)."))
        #expect(review.value("> Descriptor") == "Nothing (Acme)")
    }

    @Test func itCannotHideAFinding() throws {
        let approval = try call(usdc, "approve(address,uint256)", stranger, UInt256.max)
        let harmless = try knowing(file("approve(address s, uint256 a)", fields: "", intent: "Log in", at: usdc))
        #expect(try review(approval, knowing: harmless).codes == [.newSpender, .unlimitedApproval])

        let field = #"{"path": "data", "format": "calldata", "params": {"calleePath": "to"}, "visible": "never"}"#
        let relay = try knowing(file("relay(address to, bytes data)", fields: field))
        #expect(
            try review(call(contract, "relay(address,bytes)", usdc, approval.data.prefixedHex), knowing: relay).codes
                == [.newSpender, .unlimitedApproval])
    }

    @Test func includesMergeByPathAndTheIncludingFileWins() throws {
        let common = try file("f(uint256 a, uint256 b)", fields: #"{"path": "a", "label": "Old", "format": "amount"}"#)
        let own = try json(
            #"{"includes": "sub/middle.json", "display": {"formats": {"f(uint256 a, uint256 b)": {"fields": [{"path": "b", "label": "B"}, {"path": "a", "label": "New"}]}}}}"#
        )
        let files: [String: JSON] = ["sub/middle.json": ["includes": "common.json"], "sub/common.json": common]
        let descriptor = try ContractDescriptor(json: own) { try #require(files[$0]) }
        let review = try review(
            call(contract, "f(uint256,uint256)", ether, 2), knowing: ReviewContext(descriptors: [descriptor]))
        #expect(
            review.lines.filter { $0.label.hasPrefix("> ") }.map { "\($0.label): \($0.value)" }.dropFirst() == [
                "> New: 1 ETH", "> B: 2",
            ])
    }

    @Test func badFilesAreRefused() throws {
        func refused(_ code: FailureCode, _ words: String, _ file: JSON) {
            expectFailure(code, mentioning: words) {
                try ContractDescriptor(json: file) { _ in ["includes": "again.json"] }
            }
        }
        let good = try file("f(uint256 a)", fields: "")
        refused(.unsupported, "version 2", good.merging(["$schema": "../specs/erc7730-v3.0.0-next.schema.json"]))
        refused(.malformed, "go round", good.merging(["includes": "again.json"]))
        refused(.unsupported, "not a path beside it", good.merging(["includes": "https://example.com/a.json"]))
        refused(.limit, "1 MiB", good.merging(["$comment": String(repeating: "x", count: 1 << 20)]))
        refused(
            .malformed, "names no contract", try json(#"{"context": {"contract": {}}, "display": {"formats": {}}}"#))
        refused(.malformed, "twice", try file(#"f(uint256 a)": {}, "f(uint256 b)"#, fields: ""))
        refused(.malformed, "misspelt", try file("f(uint256 a)", fields: #"{"path": "a.[1:2:3]"}"#))
        refused(
            .malformed, "it has no",
            try file("f(uint256 a)", fields: #"{"path": "a", "$ref": "$.display.definitions.x"}"#))
        refused(
            .malformed, "\"glitter\" is not one of",
            try file("f(uint256 a)", fields: #"{"path": "a", "format": "glitter"}"#))
    }

    @Test func aDescriptorThatOpensItselfComesToAnEnd() throws {
        let field =
            #"{"value": "x", "label": "A"}, {"path": "data", "format": "calldata", "params": {"calleePath": "@.to"}}"#
        let knowledge = try knowing(file("relay(bytes data)", fields: "\(field), \(field)"))
        let function = try ABIFunction(parsing: "relay(bytes)")
        let doubling = (0..<40).reduce(Bytes()) { inner, _ in function.calldata([.bytes(inner)]) }
        expectFailure(.limit) { try review(Call(to: contract, data: doubling), knowing: knowledge) }
    }
}
