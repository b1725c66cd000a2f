import Codecs
import Envelope
import Ethereum
import TestSupport
import Testing

@Suite struct ERC4527Tests {
    @Test(
        arguments: [
            (Transaction.Kind.feeMarket, 137, "00", "01"), (.accessList, 1, "00", "01"), (.legacy, nil, "1b", "1c"),
            (.legacy, 1, "25", "26"), (.legacy, 110, "ff", "0100"), (.legacy, 42161, "014985", "014986"),
            (.legacy, ChainID(.max), "020000000000000021", "020000000000000022"),
        ] as [(Transaction.Kind, ChainID?, String, String)])
    func vIsTheTransactionsOwn(kind: Transaction.Kind, chainID: ChainID?, even: String, odd: String) throws {
        var samples = Samples()
        let request = try samples.payout(kind: kind, chainID: chainID)
        for (parity, v) in [(0, even), (1, odd)] as [(UInt8, String)] {
            let response = try samples.response(to: request, parity: parity)
            let wire = try EthSignature(response)
            #expect(Bytes(wire.signature[64...]).hex == v)
            #expect(try wire.response().signature == response.signature)
        }
    }

    @Test func aBatchGoesOneCodeAfterAnotherAndIsAnsweredSo() throws {
        var samples = Samples()
        let requests = try samples.payouts(3)
        let read = try collect(.request, frames: Envelope.erc4527(requests).frames(largestFragment: 80))
        #expect(read.map { $0.requests.map(\.id) } == requests.map { [$0.id] })
        #expect(read.flatMap(\.requests).map(\.payload) == requests.map(\.payload))

        let responses = try requests.map { try samples.response(to: $0) }
        #expect(
            try Envelope.answering(read, with: responses).urs().map(\.type) == responses.map { _ in "eth-signature" })
        let mixed = Envelope.answering(read + [.requests(requests)], with: responses)
        #expect(try mixed.urs().map(\.type) == ["coldpair-response"])
    }

    @Test(
        arguments: [
            (Transaction.Kind.feeMarket, 3, 1, "data type"), (.legacy, 3, 4, "data type"),
            (.feeMarket, 4, 5, "chain 5"),
            (.legacy, 4, 5, "chain 5"),
        ] as [(Transaction.Kind, UInt64, UInt64, String)])
    func aFieldThatContradictsTheBytesIsRefused(kind: Transaction.Kind, key: UInt64, value: UInt64, reason: String)
        throws
    {
        var samples = Samples()
        guard case .map(var fields) = try EthSignRequest(samples.payout(kind: kind)).cbor else {
            Issue.record("a request is a map")
            return
        }
        fields[key] = .unsigned(value)
        expectFailure(.malformed, mentioning: reason) {
            try Envelope(ur: UR(type: "eth-sign-request", cbor: .map(fields)))
        }
    }

    @Test func whatItCannotCarryIsRefusedAtOnce() throws {
        let hint = KeyHint(path: try DerivationPath(parsing: "m/44'/60'/0'/0/0"))
        expectFailure(.usage, mentioning: "path") {
            try Envelope.erc4527([Request(from: Samples.sender, payload: .personalMessage([1]))])
        }
        expectFailure(.unsupported, mentioning: "plain-message") {
            try Envelope.erc4527([
                Request(from: Samples.sender, keyHint: hint, payload: .plainMessage(PlainMessage([0x61])))
            ])
        }
    }
}

@Suite(.needsVectors) struct ERC4527VectorTests {
    @Test func requestsDecodeAndEncodeAgain() throws {
        for vector in try Vectors.cases("ur/eth-sign-request.json") {
            let (ur, fields): (UR, JSON) = (try vector.ur(), try vector.required("fields"))
            let wire = try EthSignRequest(cbor: ur.cbor())
            let read: JSON = [
                "request_id": wire.id, "sign_data": wire.signData.hex, "data_type": wire.dataType.rawValue,
                "chain_id": wire.chainID, "path": try wire.path.path(), "xfp": wire.path.source, "origin": wire.origin,
            ]
            for member in try read.members() { #expect(fields[member.key] == member.value) }
            #expect(try wire.address?.bytes.hex ?? "" == fields.optional("address") ?? "")
            // An empty address is not the canonical way to give none.
            if fields["address"] != .string("") { #expect(wire.cbor.encoded == ur.message) }

            if vector["caution"] == nil {
                #expect(try Envelope(ur: ur).urs() == [ur])
            } else {
                expectFailure(.malformed) { try Envelope(ur: ur) }
            }
        }
    }

    @Test func signaturesDecodeAndEncodeAgain() throws {
        for vector in try Vectors.cases("ur/eth-signature.json") {
            let wire = try EthSignature(cbor: vector.ur().cbor())
            #expect(try wire.cbor.encoded == vector.ur().message)
            guard let raw = try vector.optional("signed_transaction", { try $0.bareHex() }) else {
                expectFailure(.malformed, mentioning: "valid v") { try wire.response() }
                continue
            }
            #expect(try wire.response().signature == SignedTransaction(raw: raw).signature)
        }
    }

    @Test func keystonesBatchesAreUnwrapped() throws {
        let batches = try Vectors.cases("ur/eth-batch.json").map { try $0.ur() }
        // Both requests are layout samples, with transactions that nobody could sign.
        expectFailure(.malformed, mentioning: "no chain has the id 0") { try Envelope(ur: batches[0]) }
        expectFailure(.malformed, mentioning: "not an unsigned transaction") { try Envelope(ur: batches[1]) }
        let answer = try Envelope(ur: batches[2])
        #expect(answer.dialect == .keystoneBatch)
        #expect(answer.responses.map(\.target) == [.id(try UUID(parsing: "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d"))])
    }

    @Test func everyDataTypeGivesThePublishedDigestAndV() throws {
        let signer: Address = try Vectors.json("ur/signing.json").required("address")
        for vector in try Vectors.cases("ur/signing.json", under: "cases") {
            let cbor = CBOR.map([
                2: .bytes(try vector.bytes("sign_data")), 3: .unsigned(try vector.required("data_type")),
                5: .tagged(304, .map([1: .array([])])),
            ])
            let request = try EthSignRequest(cbor: cbor).request()
            #expect(try request.signingHash.bytes == vector.bytes("digest"))
            let published = try vector.bytes("signature")
            let signature = try Signature(bytes: published[..<64] + [27 + vector.required("parity")])
            #expect(signature.signer(of: request.signingHash) == signer)
            #expect(try EthSignature(Response(to: request, signature: signature)).signature == published)
        }
    }
}
