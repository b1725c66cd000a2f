import Codecs
import Envelope
import Ethereum
import Failures
import TestSupport
import Testing

struct PayloadTests {
    static let signer = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
    static let transaction = #""chainId": 1, "nonce": 0, "to": "\#(signer)", "gas": 21000, "gasPrice": "0x1""#
    static let typedData = """
        {"types": {"M": [{"name": "n", "type": "uint256"}]}, "primaryType": "M", "domain": {"chainId": 5},
         "message": {"n": 123456789012345678901234567890}}
        """

    func envelope(_ text: String) throws -> Envelope { try Envelope(json: JSON(parsing: Bytes(text.utf8))) }

    func envelope(request members: String) throws -> Envelope {
        let request = #"{"id": "5c1f0a52-7d0e-4b0c-9a57-0d6f6c1f3b11", "from": "\#(Self.signer)", \#(members)}"#
        return try envelope(#"{"format": "coldpair-request", "version": 1, "requests": [\#(request)]}"#)
    }

    @Test(
        arguments: [
            ("transaction", #""transaction": {\#(transaction)}"#, 1),
            ("personal-message", #""message": "0x00ff""#, nil),
            ("typed-data", #""typedData": \#(typedData)"#, 5), ("plain-message", #""message": "0x6869""#, nil),
            ("typed-data-v1", #""typedData": [{"type": "bool", "name": "b", "value": true}]"#, nil),
            ("authorization", #""authorization": {"chainId": "0x0", "address": "\#(signer)", "nonce": 3}"#, nil),
        ] as [(String, String, ChainID?)])
    func everyKindSurvivesBothForms(kind: String, content: String, chainID: ChainID?) throws {
        let read = try envelope(request: #""kind": "\#(kind)", \#(content), "claims": {"memo": "m", "future": 1}"#)
        #expect(read.requests.map(\.payload.kind.rawValue) == [kind] && read.requests[0].payload.chainID == chainID)
        #expect(try Envelope(json: read.json()) == read)
        #expect(try read.urs().map(Envelope.init(ur:)) == [read])
    }

    @Test(arguments: [
        (#""kind": "personal-message", "message": "hello""#, "hex digits"),
        (#""kind": "plain-message", "message": "0x02f8""#, "could be a transaction"),
        (#""kind": "personal-message", "message": "0x", "transaction": {}"#, "\"transaction\" is unknown"),
        (#""kind": "typed-data-v1", "typedData": \#(typedData)"#, "an array was expected"),
        (#""kind": "hash", "message": "0x""#, "\"hash\" is not one of"),
    ])
    func refuses(members: String, reason: String) {
        expectFailure(.malformed, mentioning: reason) { try envelope(request: members) }
    }

    @Test func readsWhatOtherToolsWrite() throws {
        let named = try envelope(#"{\#(Self.transaction), "from": "\#(Self.signer)", "maxFeePerGas": null}"#).requests[
            0]
        #expect(named.from?.description == Self.signer && named.payload.transaction?.kind == .legacy)
        #expect(try Envelope(line: named.payload.bytes.prefixedHex) == envelope("{\(Self.transaction)}"))
        #expect(try envelope(Self.typedData).requests.map(\.payload.kind) == [.typedData])
        expectFailure(.wrongKind) { try envelope(#"{"name": "something else"}"#) }
        expectFailure(.wrongKind) { try envelope("[]") }
    }

    @Test func aHexFileHoldsOnlyFirstRungs() throws {
        // EIP-155's example, and the same with its recovery bit turned, which some other key would have signed.
        let raw =
            "0xf86c098504a817c800825208943535353535353535353535353535353535353535880de0b6b3a76400008025a028ef61340bd939"
            + "bc2195fe537567866003e1a15d3c71ff63e1590620aa636276a067cbe9d8997f761aecb703304b3800ccf555c9f3dc64214b297fb1966a3b6d83"
        let first = try SignedTransaction(raw: JSON.string(raw).data())
        let other = SignedTransaction(
            first.transaction, signature: Signature(r: first.signature.r, s: first.signature.s, isYOdd: true))
        let responses = [first, other, first].map { Response(target: .unnamed, signature: $0.signature, signed: $0) }
        #expect(try Envelope.responses(responses).hexLines() == [raw, other.raw.prefixedHex])
    }
}
