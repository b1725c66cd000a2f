import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

struct ABITests {
    static let address = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"

    func type(_ text: String) throws -> ABIType { try ABIFunction(parsing: "f(\(text))").parameters[0].type }

    @Test(.needsVectors) func ethersVectors() throws {
        for vector in try Vectors.cases("abi/ethers-abi.json") {
            let type = try type(vector.required("type"))
            let encoded = try vector.required("encoded") { try $0.data() }
            let written = try vector.required("value") { String(decoding: $0.compact, as: UTF8.self) }
            // In a tuple, a string is read with its quotes.
            let value = try #require(ABIValue(parsing: "(\(written))", as: .tuple([.init(type)])).list)
            #expect(ABIValue.encode(value, as: [type]) == encoded, "\(type.canonical)")
            #expect(ABIDecoding(encoded[...], as: [type])?.values == value, "\(type.canonical)")
            #expect(try ABIValue(parsing: ABIValue.list(value).text, as: .tuple([.init(type)])).list == value)
        }
    }

    @Test func declarationsGiveSelectors() throws {
        let function = try ABIFunction(
            parsing: "function transfer(address payable to, uint amount) external returns (bool)")
        #expect(function.signature == "transfer(address,uint256)")
        #expect(function.selector.hex == "a9059cbb")
        #expect(function.results?.map(\.type) == [.bool])
        let standards = [
            ERC721.safeTransferFrom, ERC721.ownerOf, ERC1155.safeTransferFrom, ERC1155.balanceOf,
            ERC1271.isValidSignature,
        ]
        #expect(standards.map(\.selector.hex) == ["42842e0e", "6352211e", "f242432a", "00fdd58e", "1626ba7e"])
    }

    @Test(arguments: ["", "f", "f(", "f(uint7)", "f(bytes33)", "f(uint[0])", "f(())", "f(uint) junk", "f(uint,)"])
    func refusesMisspeltDeclarations(text: String) {
        expectFailure(.malformed, mentioning: "the function") { try ABIFunction(parsing: text) }
    }

    @Test func refusesDeepTypes() {
        expectFailure(.limit) { try type("uint" + String(repeating: "[]", count: 64)) }
        expectFailure(.limit) { try type(String(repeating: "(", count: 100_000)) }
    }

    @Test(arguments: [
        ("uint8", "0xff", "255"), ("int8", "-128", "-128"), ("bool", "True", "true"), ("bytes", "0x", "0x"),
        ("string", " a, \"b\" ", #"" a, \"b\" ""#),
        ("string[]", #"[plain, "with, comma"]"#, #"["plain", "with, comma"]"#),
        ("uint[][]", "[[],[1 , 2]]", "[[], [1, 2]]"),
        ("(address,bytes2)", "(\(address.lowercased()),0x0102)", "[\(address), 0x0102]"),
    ])
    func readsTypedValues(typeName: String, text: String, shown: String) throws {
        #expect(try ABIValue(parsing: text, as: type(typeName)).text == shown)
    }

    @Test(arguments: [
        ("uint8", "256"), ("uint8", "-1"), ("int8", "128"), ("int8", "-129"), ("uint", "1.5"), ("uint", "1e18"),
        ("uint", ""),
        ("uint", "1,500"), ("bool", "1"), ("bytes", "hello"), ("bytes2", "0x01"), ("uint[2]", "[1]"),
        ("uint[]", "[1,2"),
        ("uint[]", "1,2"), ("(uint,uint)", "(1,2,3)"), ("uint[]", "[1]]"),
    ])
    func refusesMistypedValues(typeName: String, text: String) {
        expectFailure(.malformed, mentioning: "is not of the type") { try ABIValue(parsing: text, as: type(typeName)) }
    }

    @Test func argumentsAreCountedAndNamedInErrors() {
        expectFailure(.usage, mentioning: "takes 2 arguments, not 1") {
            try ERC20.transfer.calldata(parsing: [Self.address])
        }
        expectFailure(.badChecksum, mentioning: "argument 1") {
            try ERC20.transfer.calldata(parsing: [Self.address.dropLast() + "D", "1"])
        }
    }

    @Test func aContractThatEchoesDoesNotVouch() throws {
        #expect(ERC1271.accepts(result: [0x16, 0x26, 0xba, 0x7e] + Bytes(repeating: 0, count: 28)))
        #expect(
            !ERC1271.accepts(result: ERC1271.isValidSignature.calldata([.bytes(Hash(keccak: "").bytes), .bytes([1])])))
        #expect(!ERC1271.accepts(result: []))
    }

    /// So every byte belongs to one value or to the leftover.
    @Test func whateverDecodesEncodesToTheSameBytes() throws {
        let function = try ABIFunction(parsing: "f(int16,(bool,bytes)[],string[2],bytes3,address)")
        let calldata = try function.calldata(parsing: [
            "-5", "[(true,0x01),(false,0x)]", "[a,bc]", "0x010203", Self.address,
        ])
        var generator = SeededGenerator(seed: 4)
        var outcomes: Set<Bool> = []
        for index in 4..<calldata.count {
            var changed = calldata
            changed[index] ^= 1 << UInt8(generator.int(in: 0...7))
            let decoding = function.decode(calldata: changed)
            outcomes.insert(decoding != nil)
            if let decoding { #expect(function.calldata(decoding.values) + decoding.leftover == changed) }
            #expect(function.decode(calldata: Bytes(calldata[..<index])) == nil)
        }
        #expect(outcomes == [true, false])
    }

    @Test func aHugeCountCostsNothing() throws {
        let data = UInt256(32).word + UInt256(UInt64.max).word
        #expect(ABIDecoding(data[...], as: [try type("uint[]")]) == nil)
        #expect(ABIDecoding(data[...], as: [try type("uint[4000000000][4000000000]")]) == nil)
    }
}
