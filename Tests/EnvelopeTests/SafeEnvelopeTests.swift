import Codecs
import Envelope
import Ethereum
import Failures
import TestSupport
import Testing

struct SafeEnvelopeTests {
    func example() throws -> JSON { try JSON(parsing: Repository.read("formats/safe.example.json")) }

    @Test func aCardIsWrittenAsItsExamplesAre() throws {
        let envelope = try Envelope(json: example())
        let code = String(decoding: try Repository.read("formats/safe.example.ur"), as: UTF8.self).trimmed
        #expect(try envelope.json() == example())
        #expect(try envelope.frames(largestFragment: 2000).map { $0.uppercased() } == [code])
        #expect(try envelope.urs().map(Envelope.init(ur:)) == [envelope])
    }

    @Test func aCardThatNoSafeCouldMatchIsRefused() throws {
        let changes: [(JSON, String)] = [
            (["threshold": 0], "threshold"), (["threshold": 4], "threshold"), (["modules": 1], "modules"),
            (["owners": [Samples.sender, Samples.sender]], "twice"),
        ]
        for (change, words) in changes {
            expectFailure(.malformed, mentioning: words) { try Envelope(json: example().merging(change)) }
        }
    }

    @Test func aSafesClaimsTravelInBothForms() throws {
        let claims = Claims(
            rows: [Claims.Row(reference: "r1", memo: "café"), Claims.Row()], safeNonce: 7,
            safeMessage: .personalMessage([1, 2]))
        let envelope = Envelope.requests([Request(from: Samples.sender, payload: .personalMessage([]), claims: claims)])
        #expect(try Envelope(json: envelope.json()).requests.map(\.claims) == [claims])
        #expect(try Envelope(ur: envelope.urs()[0]).requests.map(\.claims) == [claims])
    }
}
