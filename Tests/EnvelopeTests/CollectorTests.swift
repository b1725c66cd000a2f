import Codecs
import Envelope
import TestSupport
import Testing

@Suite struct CollectorTests {
    let envelope: Envelope
    let answer: Envelope
    let frames: [String]

    init() throws {
        var samples = Samples()
        envelope = .requests(try samples.payouts(3))
        answer = .responses([try samples.response(to: envelope.requests[0])])
        frames = try envelope.frames(largestFragment: 60)
    }

    @Test func nothingIsAnError() {
        expectFailure(.malformed, mentioning: "empty") { try collect(.request, frames: []) }
        expectFailure(.wrongKind, mentioning: "nothing in it") { try collect(.request, document: Bytes(" \r\n".utf8)) }
    }

    @Test(arguments: [1, 2]) func anIncompleteStreamTellsHowFarItGot(count: Int) {
        expectFailure(.incomplete, mentioning: "\(count) of \(frames.count) frames") {
            try collect(.request, frames: Array(frames.prefix(count)))
        }
    }

    @Test func halfOfASecondMessageIsNotDroppedInSilence() throws {
        let whole = try Envelope.requests([envelope.requests[0]]).frames()
        expectFailure(.incomplete) { try collect(.request, frames: whole + frames.prefix(2)) }
    }

    @Test func aMessageThatComesAgainInAnyFormCountsOnce() throws {
        let again = try frames.prefix(2) + envelope.frames(largestFragment: 90) + envelope.frames(largestFragment: 2000)
        #expect(try collect(.request, frames: Array(again) + frames[2..<4]) == [envelope])
    }

    @Test func textIsReadAsEditorsSaveIt() throws {
        let text = frames.map { "  \($0.lowercased())\r\n\r\n" }.joined()
        let json = String(decoding: try envelope.json().pretty, as: UTF8.self)
        for content in [text, json] {
            #expect(try collect(.request, document: [0xef, 0xbb, 0xbf] + content.utf8) == [envelope])
            #expect(try collect(.request, document: [0xff, 0xfe] + content.utf8.flatMap { [$0, 0] }) == [envelope])
        }
    }

    @Test func theWrongKindSaysWhereItBelongs() {
        expectFailure(.wrongKind, mentioning: "coldpair-sign sign") { try collect(.response, frames: frames) }
        expectFailure(.wrongKind, mentioning: "coldpair-watch broadcast") {
            try collect(.request, document: answer.json().pretty)
        }
        expectFailure(.wrongKind, mentioning: "crypto-psbt") {
            try collect(.request, frames: ["ur:crypto-psbt/aeadaolazmjendeoti"])
        }
    }

    @Test(arguments: [
        "2026 was a good year", "[.ShellClassInfo]\r\n", "\0\0\0\u{18}ftypheic", "https://example.org/menu",
    ])
    func otherFilesAreOfTheWrongKind(text: String) {
        expectFailure(.wrongKind) { try collect(.request, document: Bytes(text.utf8)) }
    }

    @Test func aForeignCodeInViewIsPassedOverOnce() throws {
        var collector = Collector(wanting: .request)
        for code in frames.flatMap({ ["https://example.org/menu", $0] }) { try collector.add(code: Bytes(code.utf8)) }
        #expect(try collector.finish() == [envelope])
        #expect(collector.strayCount == 1)
    }

    @Test func aFloodOfStreamsDoesNotPushOutTheRealOne() throws {
        let strays = try (0..<200).map { (byte: UInt8) in
            let ur = UR(type: "coldpair-request", message: Bytes(repeating: byte, count: 20))
            return try FountainEncoder(ur, largestFragment: 10).frame(1).text
        }
        #expect(try collect(.request, frames: frames.prefix(2) + strays + frames.dropFirst(2)) == [envelope])
    }

    @Test func aNewerVersionOrAnUnknownKeyIsRefusedByName() {
        func read(_ message: [UInt64: CBOR]) throws -> Envelope {
            try Envelope(ur: UR(type: "coldpair-request", cbor: .map(message)))
        }
        expectFailure(.newerVersion, mentioning: "version 2") { try read([1: .unsigned(2), 9: .null]) }
        expectFailure(.malformed, mentioning: "key 9") { try read([1: .unsigned(1), 2: .array([]), 9: .null]) }
        expectFailure(.malformed, mentioning: "empty") { try read([1: .unsigned(1), 2: .array([])]) }
        expectFailure(.limit) { try read([1: .unsigned(1), 3: .unsigned(1 << 40), 4: .bytes([])]) }
    }
}
