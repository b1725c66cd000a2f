import Codecs
import Envelope
import TestSupport
import Testing

@Suite struct FountainTests {
    /// How many frames it takes to read a random message from frame `start` on.
    private func framesToRead(fragments: Int, from start: Int, using random: inout SeededGenerator) throws -> Int {
        let ur = UR(type: "bytes", message: random.bytes(count: 10 * fragments))
        let encoder = try FountainEncoder(ur, largestFragment: 10)
        let decoder = FountainDecoder(for: encoder.stream)
        for number in start...start + 10 * fragments {
            guard case .part(let part) = try encoder.frame(UInt32(number)), let read = try decoder.add(part) else {
                continue
            }
            #expect(read == ur)
            return number - start + 1
        }
        return .max
    }

    @Test(arguments: [2, 63, 64, 65]) func eachFragmentOnceIsEnough(fragments: Int) throws {
        var random = SeededGenerator(seed: 3)
        #expect(try framesToRead(fragments: fragments, from: 1, using: &random) == fragments)
    }

    /// A peeling decoder needs about 205.
    @Test func joiningAHundredFragmentsLateCostsFewFramesMore() throws {
        var random = SeededGenerator(seed: 4)
        let counts = try (0..<50).map { _ in
            try framesToRead(fragments: 100, from: random.int(in: 101...1000), using: &random)
        }
        #expect(counts.reduce(0, +) <= 108 * counts.count, "\(counts)")
    }

    @Test func twentyKilobytesSurviveLossShufflingAndStrays() throws {
        var samples = Samples()
        let envelope = Envelope.requests(try samples.payouts(500))
        let ur = try envelope.urs()[0]
        #expect(ur.message.count > 20_000)
        let encoder = try FountainEncoder(ur, largestFragment: 200)
        var frames = try encoder.frames(count: 2 * encoder.stream.fragmentCount).map(\.text)
        frames.removeAll { _ in samples.random.int(in: 1...10) <= 3 }
        frames.shuffle(using: &samples.random)
        let otherStream = try Envelope.requests(samples.payouts(9)).frames()[0]
        frames.insert(contentsOf: [otherStream, "ur:bytes/aeadaolazmjendeoti", String(frames[0].dropLast())], at: 0)

        var collector = Collector(wanting: .request)
        var progress: Set<Int> = []
        for frame in frames {
            try collector.add(frame: frame)
            progress.insert(collector.progress?.have ?? 0)
        }
        #expect(try collector.finish() == [envelope])
        #expect(progress == Set(1..<encoder.stream.fragmentCount))
        #expect(collector.strayCount == 3)
    }

    @Test func aHundredPayoutsFitInThirtyFramesOutAndThirtySixBack() throws {
        var samples = Samples()
        let requests = try samples.payouts(100)
        let responses = try requests.map { try samples.response(to: $0) }
        let (out, back) = (try Envelope.requests(requests).frames(), try Envelope.responses(responses).frames())
        #expect(out.count <= 30)
        #expect(back.count <= 36)
        #expect(try collect(.request, frames: out) == [.requests(requests)])
        #expect(try collect(.response, frames: back)[0].responses.map(\.signature) == responses.map(\.signature))
    }

    private static func frame(_ place: String, _ numbers: [UInt64], data: Bytes) -> String {
        "ur:coldpair-request/\(place)/"
            + Bytewords.encode(CBOR.array(numbers.map(CBOR.unsigned) + [.bytes(data)]).encoded)
    }

    @Test(arguments: [
        "ur:", "ur:/aeadaolazmjendeoti", "ur:by_tes/aeadaolazmjendeoti", "ur:bytes/", "ur:bytes/aeadaolazmjendeot",
        "ur:bytes/1-2/3/aeadaolazmjendeoti", frame("2-2", [1, 2, 4, 0], data: [1, 2]),
        frame("0-2", [0, 2, 4, 0], data: [1, 2]),
        frame("1-3", [1, 3, 4, 0], data: [1, 2]), frame("1-0", [1, 0, 0, 0], data: [1]),
        frame("1-2", [1, 2, 4, 0], data: []),
        frame("1-2", [1, 2, 4, 1 << 32], data: [1, 2]), frame("1-2", [1, 2, 4], data: [1, 2]),
    ])
    func aDamagedFrameIsRefused(text: String) {
        expectFailure(.malformed) { try Frame(parsing: text) }
    }

    @Test func sizesAreCappedBeforeAnythingIsAllocated() {
        expectFailure(.limit, mentioning: "10,000 fragments") {
            try collect(.request, frames: [Self.frame("1-10001", [1, 10_001, 10_001, 0], data: [1])])
        }
        expectFailure(.limit, mentioning: "1 MiB") {
            try collect(.request, frames: [Self.frame("1-2", [1, 2, 1 << 40, 0], data: [1])])
        }
    }

    @Test func framesThatAddUpToAnotherChecksumAreRefused() {
        let frames = [Self.frame("1-2", [1, 2, 2, 7], data: [1]), Self.frame("2-2", [2, 2, 2, 7], data: [2])]
        expectFailure(.malformed, mentioning: "together") { try collect(.request, frames: frames) }
    }

    @Test func aStreamOfOnePartIsRead() throws {
        var samples = Samples()
        let envelope = Envelope.requests([try samples.payout()])
        let message = try envelope.urs()[0].message
        let frame = Self.frame("1-1", [1, 1, UInt64(message.count), UInt64(Zlib.crc32(message))], data: message)
        #expect(try collect(.request, frames: [frame]) == [envelope])
    }
}
