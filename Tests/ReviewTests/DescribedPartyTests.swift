import Codecs
import Ethereum
import Review
import TestSupport
import Testing

/// A described call is judged by whoever it pays, however their address is written.
struct DescribedPartyTests {
    func review(_ declaration: String, fields: String = "", _ arguments: String...) throws -> Review {
        let files = DescriptorTests()
        let data = try ABIFunction(parsing: declaration).calldata(parsing: arguments)
        return try ReviewTests.review(
            Call(to: contract, data: data), knowing: files.knowing(files.file(declaration, fields: fields)))
    }

    func relay(to callee: Address, _ data: Bytes = [], amount: String = #", "amountPath": "value""#) throws -> Review {
        try review(
            "relay(address callee, uint256 value, bytes data)",
            fields: #"{"path": "data", "format": "calldata", "params": {"calleePath": "callee"\#(amount)}}"#,
            "\(callee)", data.isEmpty ? "7" : "0", data.prefixedHex)
    }

    func word(_ address: Address, after first: UInt8 = 0) -> Bytes {
        [first] + Bytes(repeating: 0, count: 11) + address.bytes
    }

    @Test func anInnerCallWithNoDataIsAPayment() throws {
        #expect(try relay(to: stranger).outflows == [Outflow(.payment, 7, of: nil, to: stranger)])
        #expect(try relay(to: stranger).codes == [.strangerBenefits])
        #expect(try relay(to: stranger, amount: "").codes == [.strangerBenefits])
        #expect(try relay(to: alice).codes == [])
    }

    @Test func aStrangerWhomAnInnerCallPaysBenefits() throws {
        for (party, codes) in [(stranger, [Finding.Code.strangerBenefits]), (alice, [])] {
            #expect(try relay(to: usdc, call(usdc, "transfer(address,uint256)", party, 5).data).codes == codes)
        }
    }

    @Test func aCalleeWhoseCallIsNotInspectedIsJudged() throws {
        let field = #"{"path": "data", "format": "calldata", "params": {"calleePath": "callee"}}"#
        let review = try review("relay(address callee, uint256 data)", fields: field, "\(stranger)", "1")
        #expect(review.codes == [.strangerBenefits])
    }

    @Test func anAddressIsJudgedInAnyForm() throws {
        for (party, codes) in [(stranger, [Finding.Code.strangerBenefits]), (me, [])] {
            let forms: [(String, Bytes)] = [
                ("bytes x", party.bytes), ("bytes32 x", word(party)), ("bytes x", word(party, after: 1)),
                ("bytes32 recipient", word(party)), ("uint256 l2Receiver", word(party)),
                ("string destinationAddress", party.bytes),
                ("bytes withdrawalCreds", word(me, after: 1) + word(party, after: 2)),
            ]
            for (parameter, value) in forms {
                #expect(try review("f(\(parameter))", value.prefixedHex).codes == codes, "\(parameter)")
            }
        }
    }

    @Test func aRecipientThatIsNoAddressCannotBeRead() throws {
        let foreign = Bytes(repeating: 7, count: 32)
        let forms: [(String, Bytes)] = [
            ("bytes32 nonEVMReceiver", foreign), ("bytes to", [1]), ("uint256 recipient", foreign),
            ("string destination", [1]), ("bytes credentials", word(me)), ("bytes credentials", me.bytes),
        ]
        for (parameter, value) in forms {
            #expect(try review("f(\(parameter))", value.prefixedHex).codes == [.unknownCall], "\(parameter)")
        }
    }

    @Test func otherValuesAreNoRecipients() throws {
        let forms: [(String, Bytes)] = [
            ("bytes32 recipient", UInt256(0).word), ("bytes32 salt", UInt256(5).word),
            ("bytes32 id", Bytes(repeating: 7, count: 32)), ("uint256 destinationChainId", word(stranger)),
            ("uint256 to", [5]),
        ]
        for (parameter, value) in forms {
            #expect(try review("f(\(parameter))", value.prefixedHex).codes == [], "\(parameter)")
        }
    }

    @Test func aSwapToTheCoinHasItsMinimumInTheCoin() throws {
        let field = #"{"path": "a", "label": "Minimum", "format": "tokenAmount", "params": {"tokenPath": "token"}}"#
        let review = try review("swapERC20ToNative(uint256 a, address token)", fields: field, "9000000000", "\(usdc)")
        #expect(review.summary.hasPrefix("Stake 0.000000009 ETH.") && review.codes == [.noMinimum])
    }
}
