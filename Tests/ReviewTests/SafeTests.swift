import Codecs
import Envelope
import Ethereum
import Review
import TestSupport
import Testing

@Suite(.needsVectors) struct SafeVectorTests {
    /// The rest raise no danger.
    let dangers: [String: [Finding.Code]] = [
        "bybit-2025-02-21-delegatecall": [.delegatecall], "add-owner": [.safeConfig],
        "delegatecall-with-token-refund": [.delegatecall, .safeConfig], "nested-approve-hash": [.blindHash],
        "token-transfer-nested-approval": [.blindHash], "gas-fields-0.1.0": [.safeConfig],
        "gas-fields-1.0.0": [.safeConfig],
    ]

    func reviewed(_ vector: JSON) throws -> Review {
        let version: String = try vector.required("version")
        let gas = version < "1.0.0" ? "dataGas" : "baseGas"
        let members = try vector.required("tx") { try $0.members() }.map {
            JSON.Member($0.key == "baseGas" ? gas : $0.key, $0.value)
        }
        let chainID: ChainID? = version < "1.3.0" ? nil : try vector.optional("chainId")
        return try review(
            typedData(safeTransactionType(gas: gas), for: vector.required("safe"), chainID: chainID, .object(members)))
    }

    @Test func everyVersionShowsItsThreeHashesAndItsDangers() throws {
        for vector in try Vectors.cases("safe/transactions.json") {
            let name: String = try vector.required("name")
            let review = try reviewed(vector)
            #expect(review.value("Domain Hash") == (try vector.optional("domainHash")), "\(name)")
            #expect(review.value("Message Hash") == (try vector.optional("messageHash")), "\(name)")
            #expect(
                review.value("EIP-712 Digest") == (try vector.required("safeTxHash")) + " (the safeTxHash)", "\(name)")
            #expect(review.dangers == dangers[name, default: []], "\(name)")
        }
    }

    @Test func bybitsDelegatecallDoesNotReadAsATransfer() throws {
        let review = try reviewed(Vectors.cases("safe/transactions.json")[0])
        #expect(review.summary.hasPrefix("Hand the Safe \(safe), with all that it holds, to the code at 0x9622"))
        #expect(review.outflows.isEmpty && !review.isCountable && review.codes.contains(.anyNetwork))
    }

    @Test func batchesOpenCallByCall() throws {
        for vector in try Vectors.cases("safe/multisend.json") {
            let data = try vector.required("data") { try $0.data() }
            let calls = try vector.required("calls") { list in
                try list.elements {
                    Call(
                        to: try $0.optional("to"), value: try $0.required("value"),
                        data: try $0.required("data") { try $0.data() })
                }
            }
            let batch = try review(safeTransaction(Call(to: callOnly, data: data), operation: 1))
            let alone = try calls.map { try review(safeTransaction($0)) }
            #expect(batch.findings == alone.flatMap(\.findings).distinct)
            #expect(batch.outflows == alone.flatMap(\.outflows))
            #expect(batch.summary.hasPrefix("Make \(calls.count) calls"))
        }
    }

    @Test func aSafeMessageIsABlindHash() throws {
        let vector = try Vectors.cases("safe/messages.json")[0]
        let hash = Hash(personalMessage: Bytes(try vector.required("message", String.init(json:)).utf8))
        let review = try review(
            typedData(
                "SafeMessage(bytes message)", for: vector.required("safe"), chainID: vector.optional("chainId"),
                ["message": hash]))
        #expect(review.value("EIP-712 Digest") == (try vector.required("safeMessageHash")) + " (the safeMessageHash)")
        #expect(review.dangers == [.blindHash])
    }
}

struct SafeTests {
    let payment = Call(to: alice, value: ether)

    @Test func aPaymentFromASafeRaisesNothing() throws {
        for review in [try review(safeTransaction(payment)), try review(execTransaction(payment))] {
            #expect(review.summary.mentions("Send 1 ETH from \(safe) to \(alice)"))
            #expect(
                review.findings.isEmpty && review.isCountable
                    && review.outflows == [Outflow(.payment, ether, of: nil, to: alice, from: safe)])
        }
    }

    @Test func aDelegatecallIsHarmlessOnlyAsABatchOfAKnownCallOnly() throws {
        #expect(try review(safeTransaction(multiSend([payment]), operation: 1)).codes == [])
        #expect(
            try review(safeTransaction(multiSend([payment], through: contract), operation: 1)).codes == [.delegatecall])
        #expect(try review(safeTransaction(multiSend([payment], operation: 1), operation: 1)).codes == [.delegatecall])
        #expect(
            try review(safeTransaction(call(callOnly, "multiSend(bytes)", "0x00ff"), operation: 1)).codes == [
                .delegatecall
            ])
        #expect(try review(safeTransaction(payment, operation: 2)).codes == [.delegatecall])
    }

    @Test func anotherSafesTransactionInsideAMessageIsBlind() throws {
        let hashes = [0x19, 0x01] + Hash(keccak: "domain").bytes + Hash(keccak: "message").bytes
        #expect(
            try review(typedData("SafeMessage(bytes message)", for: safe, ["message": hashes.prefixedHex])).codes == [
                .blindHash
            ])
    }

    @Test func aRefundIsASecondWayOut() throws {
        let review = try review(safeTransaction(payment, gasPrice: 1))
        #expect(review.codes == [.safeConfig] && !review.isCountable)
    }

    @Test func anyCallOfTheSafeToItselfMayChangeItsRules() throws {
        #expect(try review(safeTransaction(call(safe, "enableModule(address)", contract))).codes == [.safeConfig])
        #expect(try review(safeTransaction(call(safe, "notYetInvented()"))).codes == [.unknownCall, .safeConfig])
        #expect(try review(safeTransaction(Call(to: safe))).codes == [])
    }

    @Test func everyFindingComesUpFromAnyDepth() throws {
        let calls = [
            try call(usdc, "approve(address,uint256)", stranger, UInt256.max), Call(to: forger, value: 1),
            Call(to: .zero, value: 1),
            try call(safe, "changeThreshold(uint256)", 1), try call(safe, "approveHash(bytes32)", Hash(keccak: "")),
            Transfer(recipient: alice, asset: .token(contract), amount: 1).call, Call(to: contract, data: [1]),
            try execTransaction(payment, operation: 1),
        ]
        let nested = try (0..<3).reduce(multiSend(calls)) { inner, _ in
            try multiSend([execTransaction(inner, operation: 1)])
        }
        let codes = Set(try review(safeTransaction(nested, operation: 1)).codes)
        #expect(
            codes == [
                .unlimitedApproval, .lookalikeAddress, .burnAddress, .safeConfig, .blindHash, .unknownToken,
                .unknownCall, .delegatecall, .newSpender,
            ])
    }
}
