import Codecs
import Envelope
import Ethereum
import Failures
import TestSupport
import Testing

@testable import Review

/// The tests of the ERC-7730 registry, each run through the whole review.
@Suite(.needsVectors) struct DescriptorVectorTests {
    struct Case {
        let name: String
        let review: Review
        let expected: JSON
    }

    func cases() throws -> [Case] {
        try Vectors.cases("erc7730/index.json").flatMap { entry -> [Case] in
            let path = "erc7730/" + (try entry.required("descriptor"))
            let folder = path.split(separator: "/").dropLast().joined(separator: "/")
            let descriptor = try withContext(path) {
                try ContractDescriptor(json: Vectors.json(path)) { try Vectors.json("\(folder)/\($0)") }
            }
            #expect(try ContractDescriptor(json: descriptor.json) == descriptor)
            guard let file = try entry.optional("tests", { try Vectors.json("erc7730/" + String(json: $0)) }) else {
                return []
            }
            return try file.required("tests", [JSON].init(json:)).enumerated().map { index, test in
                let name = "\(path.split(separator: "/").last ?? "") \(index + 1)"
                let payload = try withContext(name) {
                    try test.optional("data", Payload.init(typedData:))
                        ?? Payload(.transaction, bytes: test.required("rawTx") { try $0.data() })
                }
                let knowledge = ReviewContext(
                    tokens: try tokens(of: file, chainID: payload.chainID ?? 0), descriptors: [descriptor])
                let request = Request(from: try test.optional("from"), payload: payload)
                return Case(
                    name: name, review: try review(request, knowing: knowledge), expected: try test.required("expected")
                )
            }
        }
    }

    func tokens(of file: JSON, chainID: ChainID) throws -> [Token] {
        try (file["dataProvider"]?["tokens"]?.members() ?? []).map {
            Token(
                chainID: chainID, address: try Address(parsing: $0.key), denomination: try Denomination(json: $0.value))
        }
    }

    /// The meaning of all these is built in, so the review shows its own sentence in the descriptor's place.
    @Test func anIntentTakesItsValues() throws {
        let described = try cases().filter { $0.expected["interpolatedIntent"] != nil }
        var compared = 0
        for test in described {
            let request = test.review.request
            let inspection = Inspection(request, directory: test.review.directory, keepsText: true)
            guard let call = request.payload.transaction?.call else { continue }
            let sentence = try #require(inspection.descriptorOutput(of: call, by: request.from)?.output.sentence)
            #expect(sentence.hasPrefix(try test.expected.required("interpolatedIntent")), "\(test.name)")
            compared += 1
        }
        #expect(compared == 13)
    }

    @Test func everyExpectedFieldShows() throws {
        let cases = try cases()
        #expect(cases.count == 63)
        for test in cases { try check(test.expected, in: test.review.lines, prefix: "", test.name) }
    }

    func check(_ expected: JSON, in lines: [Review.Field], prefix: String, _ name: String) throws {
        var shown = lines.filter { $0.label.hasPrefix("\(prefix)> ") }[...]
        #expect(
            try shown.popFirst()?.value
                == "\(expected.required("intent", String.init(json:))) (\(expected.required("owner", String.init(json:))))",
            "\(name)")
        let fields: [JSON] = try expected.required("fields")
        #expect(try shown.map(\.label) == fields.map { "\(prefix)> " + (try $0.required("label")) }, "\(name)")
        for (line, field) in zip(shown, fields) {
            guard case .string(let value) = field["value"] else {
                // The Safe's module has a descriptor of its own, which is not among the vectors.
                if !name.mentions("Safe") { try check(field.required("value"), in: lines, prefix: "[1] ", name) }
                continue
            }
            // An ENS name needs the chain, and one test does not know USDT, which is built in here.
            let expected = value == "91974567" ? "91.974567 USDT" : value
            guard !expected.hasSuffix(".eth") else { continue }
            // We add to a value: a name after an address, or what a raw amount is of.
            #expect(line.value == expected || line.value.hasPrefix(expected + " "), "\(name): \(line.value)")
        }
    }

    /// False alarms teach people to ignore alarms, so each danger here must be accounted for.
    @Test func onlySixRaiseADanger() throws {
        let raised = try cases().filter { !$0.review.dangers.isEmpty }.map {
            "\($0.name): \($0.review.dangers.map(\.rawValue).joined(separator: ", "))"
        }
        #expect(
            raised == [
                // Each grants the largest amount that its type holds.
                "eip712-uniswap-permit2.json 3: unlimited-approval",
                "eip712-uniswap-permit2.json 4: unlimited-approval",
                "eip712-uniswap-permit2.json 5: unlimited-approval", "calldata-wstETH.json 7: unlimited-approval",
                // It sets up a Safe, and has a module's code run in it.
                "calldata-Safe-1.4.1.json 1: safe-config, delegatecall",
                // DAI's permit knows no limit.
                "eip712-permit-ethereum-dai.json 1: unlimited-approval",
            ])
    }
}
