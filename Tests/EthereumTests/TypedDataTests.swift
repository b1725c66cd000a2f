import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

@Suite(.needsVectors) struct TypedDataVectorTests {
    @Test func ethers() throws {
        for vector in try Vectors.cases("typed-data/ethers-typed-data.json") {
            let json: JSON = [
                "types": vector["types"], "primaryType": vector["primaryType"], "domain": vector["domain"],
                "message": vector["data"],
            ]
            #expect(try TypedData(json: json).signingHash == vector.required("digest"))
        }
    }

    @Test func geth() throws {
        for vector in try Vectors.cases("typed-data/geth-typed-data.json") {
            let name: String = try vector.required("name")
            let json = try JSON(parsing: Bytes(vector.required("json", String.init(json:)).utf8))
            if try vector.required("valid") {
                #expect(try TypedData(json: json).signingHash == vector.required("digest"), "\(name)")
            } else if name == "expfail_extradata" {
                // Only geth refuses a key that is not declared. It is neither signed nor kept.
                #expect(try TypedData(json: json).message.members.map(\.name) == ["from", "to", "contents"])
            } else {
                expectFailure(.malformed, "\(name)") { try TypedData(json: json) }
            }
        }
    }

    /// Where MetaMask and eth-account agree, so do we, and where they do not we refuse. V3 is left out, because a request
    /// does not say that it is V3, and V4 is V3 with arrays.
    @Test(arguments: ["V1", "V4"]) func metaMask(version: String) throws {
        let signer = try Address(parsing: "0x29C76e6aD8f28BB1004902578Fb108c507Be341b")
        var signed = 0
        for vector in try Vectors.cases("typed-data/metamask-sign-typed-data.json")
        where vector["version"] == .string(version) {
            let name: String = try vector.required("name")
            let json = vector["data"] ?? .null
            func hash() throws -> Hash {
                try version == "V1" ? TypedDataV1(json: json).signingHash : TypedData(json: json).signingHash
            }
            // Both sign the number -1 as bytes of zero, which nobody would take it for.
            let isNegativeBytes = name.mentions("\"-1\"") && name.mentions("bytes")
            guard vector["crossCheck"] == .string("agrees"), !isNegativeBytes,
                let signature: Signature = try vector.optional("signature")
            else {
                expectFailure(.malformed, "\(name)", hash)
                continue
            }
            #expect(try withContext(name) { signature.signer(of: try hash()) } == signer, "\(name)")
            signed += 1
        }
        #expect(signed > 35)
    }
}

struct TypedDataTests {
    func parse(types: String = "", fields: String, message: String, domain: String = "") throws -> TypedData {
        let text =
            #"{"types": {\#(types) "M": [\#(fields)]}, "primaryType": "M", "domain": {\#(domain)}, "message": {\#(message)}}"#
        return try TypedData(json: JSON(parsing: Bytes(text.utf8)))
    }

    func field(_ type: String, _ name: String = "a") -> String { #"{"name": "\#(name)", "type": "\#(type)"}"# }

    @Test func anIntegerOfAnySizeIsReadExactly() throws {
        let forms = ["\(UInt256.max)", "\"\(UInt256.max)\"", "\"\(UInt256.max.quantity)\""]
        for form in forms {
            #expect(try parse(fields: field("uint256"), message: #""a": \#(form)"#).message["a"].uint == .max)
        }
    }

    @Test(arguments: [
        ("bool", #""false""#), ("int8", "255"), ("uint256", "1e18"), ("uint256", "90071992547409930.0"),
        ("uint8", #""""#),
        ("address", #""0x10""#), ("string", "null"), ("uint8[2]", "[1]"), ("bytes1", #""0x0102""#),
        ("bytes", #""0xzz""#),
    ])
    func whatWalletsDifferOnIsRefusedWithItsPlace(type: String, value: String) {
        expectFailure(.malformed, mentioning: "message: a: ") {
            try parse(fields: field(type), message: #""a": \#(value)"#)
        }
        expectFailure(.malformed, mentioning: "wallets differ") {
            try parse(fields: field(type), message: #""a": \#(value)"#)
        }
    }

    @Test func aDomainThatIsNotSignedAsItReadsIsRefused() {
        let declared = #""EIP712Domain": [\#(field("string", "name"))],"#
        expectFailure(.malformed, mentioning: "EIP712Domain") {
            try parse(types: declared, fields: "", message: "", domain: #""name": "x", "chainId": 1"#)
        }
        expectFailure(.malformed, mentioning: "chainID") {
            try parse(fields: "", message: "", domain: #""chainID": 1"#)
        }
    }

    @Test func onlyTheStandardsFieldsInItsOrderMakeAStandardDomain() throws {
        let (name, chain) = (field("string", "name"), field("uint256", "chainId"))
        for (declared, isStandard) in [
            ([name, chain], true), ([chain, name], false), ([name, field("uint64", "chainId")], false),
            ([name, field("string", "chainId")], false),
        ] {
            let types = #""EIP712Domain": [\#(declared.joined(separator: ","))],"#
            let data = try parse(types: types, fields: "", message: "", domain: #""name": "x", "chainId": "5""#)
            #expect(data.hasStandardDomain == isStandard && data.chainID == 5, "\(declared)")
        }
    }

    @Test func aNameCannotSmuggleInAField() {
        expectFailure(.malformed, mentioning: "name of a field") {
            try parse(fields: field("bool", "a,uint8 b"), message: "")
        }
        expectFailure(.malformed, mentioning: "same name") {
            try parse(fields: "\(field("bool")), \(field("bool"))", message: "")
        }
        expectFailure(.malformed, mentioning: "name of a structure") {
            try parse(types: #""address": [],"#, fields: "", message: "")
        }
    }

    @Test func refusesHugeInput() {
        let types = (0..<300).map { #""T\#($0)": [],"# }.joined()
        expectFailure(.limit, mentioning: "256 types") { try parse(types: types, fields: "", message: "") }
        let long = String(repeating: "x", count: 1 << 20)
        expectFailure(.limit, mentioning: "1 MiB") { try parse(fields: field("string"), message: #""a": "\#(long)""#) }
        let zeros = Array(repeating: "0", count: 100_001).joined(separator: ",")
        expectFailure(.limit, mentioning: "100,000 values") {
            try parse(fields: field("uint8[]"), message: #""a": [\#(zeros)]"#)
        }
        // Each empty object stands for a thousand structures that are left out.
        let wide = #""W": [\#((0..<1000).map { field("W", "f\($0)") }.joined(separator: ","))],"#
        let objects = Array(repeating: "{}", count: 200).joined(separator: ",")
        expectFailure(.limit, mentioning: "structures left out") {
            try parse(types: wide, fields: field("W[]"), message: #""a": [\#(objects)]"#)
        }
    }

    @Test func versionOneFollowsTheDeclaredType() throws {
        let text =
            #"[{"type": "string", "name": "Message", "value": "Hi, Alice!"}, {"type": "uint8", "name": "value", "value": 10}]"#
        let data = try TypedDataV1(json: JSON(parsing: Bytes(text.utf8)))
        #expect("\(data.signingHash)" == "0x2ed5ed0b9e7dce47a26f337f5a1776cccbe3aa8d09daca86e12639d1e38c3829")
    }
}
