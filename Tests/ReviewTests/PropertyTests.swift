import Codecs
import Envelope
import Ethereum
import Failures
import Review
import TestSupport
import Testing

struct PropertyTests {
    static func calls() throws -> [Call] {
        let payment = Transfer(recipient: alice, asset: .token(usdc), amount: 1234).call
        let word = Hash(keccak: "word")
        return [
            Call(to: alice, value: ether), Call(to: me), Call(to: nil, value: 1, data: [0x60, 0x80]),
            Call(to: usdc, data: payment.data + [1]),
            try call(usdc, "transferFrom(address,address,uint256)", me, alice, 5),
            try call(usdc, "approve(address,uint256)", stranger, UInt256.max),
            try call(contract, "decreaseAllowance(address,uint256)", stranger, 1),
            try call(permit2, "approve(address,address,uint160,uint48)", usdc, stranger, 5, 0),
            try call(
                usdc, "permit(address,address,uint256,uint256,uint8,bytes32,bytes32)", me, stranger, 5, UInt256.max, 27,
                word, word),
            try call(weth, "deposit()", value: 5), try call(weth, "withdraw(uint256)", 5),
            try call(contract, "setApprovalForAll(address,bool)", stranger, true),
            try call(contract, "safeTransferFrom(address,address,uint256,uint256,bytes)", me, alice, 1, 2, "0x01"),
            try call(
                multicall3, "aggregate3Value((address,bool,uint256,bytes)[])", "[(\(alice),false,3,0x)]", value: 3),
            try call(safe, "swapOwner(address,address,address)", alice, me, stranger),
            try execTransaction(multiSend([payment, Call(to: alice, value: 1)]), operation: 1),
        ]
    }

    /// The review with no digest in it. Nil if the request is refused.
    func masked(_ payload: () throws -> Payload) throws -> String? {
        do {
            let (summary, lines) = try review(payload()).text
            let kept = lines.filter {
                !["Signing hash", "Calldata Digest", "Domain Hash", "Message Hash", "EIP-712 Digest"].contains($0.label)
            }
            return ([summary] + kept.map { "\($0.label): \($0.value)" }).joined(separator: "\n")
        } catch is Failure {
            return nil
        }
    }

    @Test(arguments: try calls().enumerated().map { Numbered(seed: UInt64($0.offset), call: $0.element) })
    func everyByteOfATransactionChangesItsReviewWithTheDigestsMasked(sample: Numbered) throws {
        var signed = transaction(sample.call, nonce: 300)
        if sample.seed == 0 {
            signed.kind = .delegating
            signed.accessList = try [Transaction.Access](
                json: json(#"[{"address": "\#(usdc)", "storageKeys": ["\#(Hash(word: 1))"]}]"#))
            signed.authorizations = [
                SignedAuthorization(
                    Authorization(chainID: 1, address: contract, nonce: 1),
                    signature: Signature(r: 1, s: 1, isYOdd: true))
            ]
        }
        let original = try #require(try masked { .transaction(signed) })
        var generator = SeededGenerator(seed: sample.seed)
        let bytes = signed.unsignedBytes
        for index in bytes.indices {
            var changed = bytes
            changed[index] ^= 1 << UInt8(generator.int(in: 0...7))
            #expect(
                try masked { try Payload(.transaction, bytes: changed) } != original, "byte \(index) of\n\(original)")
        }
    }

    struct Numbered {
        let seed: UInt64
        let call: Call
    }

    @Test func everyCharacterOfAMessageChangesItsReviewIfItChangesTheHash() throws {
        let details: JSON = ["token": usdc, "amount": 15, "expiration": 17, "nonce": 1]
        let payloads: [Payload] = [
            .personalMessage(Bytes("two\nlines ".utf8)), .plainMessage(try PlainMessage(Bytes("plain".utf8))),
            .authorization(Authorization(chainID: 300, address: contract, nonce: 300)),
            try Payload(typedData: json(#"[{"type": "uint8[]", "name": "a", "value": [1, 2]}]"#)),
            try safeTransaction(Call(to: alice, value: 12)),
            try safeTransaction(Call(to: alice, value: 12, data: [1]), operation: 1, gasPrice: 3),
            try typedData(
                PermitTests.dai, for: usdc, ["holder": me, "spender": alice, "nonce": 1, "expiry": 10, "allowed": true]),
            try typedData(
                PermitTests.batch, for: permit2, ["details": [details], "spender": alice, "sigDeadline": 12]),
            try typedData(
                "Vote(uint24 choice,bytes4 tag,string why)", for: contract,
                ["choice": 1, "tag": "0x01020304", "why": "yes"]),
        ]
        for payload in payloads {
            let original = try #require(try masked { payload })
            for index in payload.bytes.indices {
                var changed = payload.bytes
                changed[index] ^= 1
                guard try masked({ try Payload(payload.kind, bytes: changed) }) == original else { continue }
                #expect(
                    try Payload(payload.kind, bytes: changed).signingHash == payload.signingHash,
                    "byte \(index) of\n\(original)")
            }
        }
    }

    @Test func damagedCalldataIsAlwaysReviewed() throws {
        var generator = SeededGenerator(seed: 5)
        for call in try Self.calls() where call.data.count > 4 {
            for _ in 0..<20 {
                var damaged = call
                let start = generator.int(in: 4...call.data.count)
                damaged.data.replaceSubrange(
                    start..<generator.int(in: start...call.data.count),
                    with: generator.bytes(count: generator.int(in: 0...64)))
                #expect(try review(damaged).value("Calldata Digest") == "\(damaged.calldataDigest)")
            }
        }
    }
}
