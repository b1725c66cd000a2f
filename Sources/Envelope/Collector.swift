import Codecs
import Failures

/// Gathers envelopes of one kind from files and scanned lines, in any order, past repeats and strays.
package struct Collector {
    /// Streams followed at once. A stray frame must not shut out the real stream, nor many of them use up memory.
    private static let mostStreams: Int = 64

    private let wanted: Envelope.Kind
    private var envelopes: [Envelope] = []
    private var itemCount: Int = 0
    private var seen: Set<UR> = []
    private var finished: Set<Frame.Stream> = []
    private var decoders: [Frame.Stream: FountainDecoder] = [:]
    /// Why the first stray frame was passed over. It is the error if nothing better comes.
    package private(set) var firstStray: Failure?
    package private(set) var strayCount: Int = 0

    package init(wanting kind: Envelope.Kind) { wanted = kind }

    package var hasEnvelope: Bool { !envelopes.isEmpty }

    /// How far the most advanced unfinished stream is.
    package var progress: (have: Int, need: Int)? {
        decoders.values.max { $0.rank < $1.rank }.map { ($0.rank, $0.stream.fragmentCount) }
    }

    /// A whole text file, or the text of one QR code.
    package mutating func add(document bytes: Bytes) throws {
        let text: Bytes = try TextFile.utf8(from: bytes)
        if Self.isJSON(text) { return try add(Envelope(json: JSON(parsing: text))) }
        let lines: [ArraySlice<UInt8>] = text.split(whereSeparator: \.isSpace)
        let holdsFrames: Bool = lines.contains(where: UR.isMeant)
        for line in lines.lazy.map({ String(decoding: $0, as: UTF8.self) }) {
            if holdsFrames { try add(frame: line) } else { try add(Envelope(line: line)) }
        }
    }

    package static func isJSON(_ text: Bytes) -> Bool {
        let first: UInt8? = text.first { !$0.isSpace }
        return first == UInt8(ascii: "{") || first == UInt8(ascii: "[")
    }

    /// One line from a scanner, which may have misread it or caught another code.
    package mutating func add(frame text: String) throws {
        let frame: Frame
        do {
            frame = try Frame(parsing: text)
        } catch let failure as Failure where failure.code != .limit {
            return passOver(failure)
        }
        switch frame {
        case .whole(let ur): try add(ur)
        case .part(let part): try add(part)
        }
    }

    /// Notes something that holds nothing for us, such as a blurred picture among sharp ones.
    package mutating func passOver(_ reason: Failure) {
        firstStray = firstStray ?? reason
        strayCount += 1
    }

    package func finish() throws -> [Envelope] {
        // One frame of another message is a stray. More are a message that the person meant to give us.
        if let (have, need) = progress, have > 1 || envelopes.isEmpty {
            throw Failure(
                .incomplete, "the code is incomplete: \(have) of \(need) frames were read",
                next: "Scan on until the rest have passed, or give the whole file")
        }
        guard envelopes.isEmpty else { return envelopes }
        throw firstStray
            ?? Failure(.malformed, "the input is empty", next: "Give the file that holds the \(wanted.rawValue)")
    }

    private mutating func add(_ part: Frame.Part) throws {
        let stream: Frame.Stream = part.stream
        guard isWanted(type: stream.type), !finished.contains(stream) else { return }
        if decoders[stream] == nil, decoders.count == Self.mostStreams,
            let weakest = decoders.values.min(by: { $0.rank < $1.rank })
        {
            decoders[weakest.stream] = nil
        }
        let decoder: FountainDecoder = decoders[stream] ?? FountainDecoder(for: stream)
        decoders[stream] = decoder
        guard let ur = try decoder.add(part) else { return }
        finished.insert(stream)
        // The same message may also have come in fragments of another size.
        decoders = decoders.filter { $0.key.checksum != stream.checksum }
        try add(ur)
    }

    private mutating func add(_ ur: UR) throws {
        if isWanted(type: ur.type), seen.insert(ur).inserted { try add(Envelope(ur: ur)) }
    }

    private mutating func isWanted(type: String) -> Bool {
        let kind: Envelope.Kind? = Envelope.kind(ofURType: type)
        if kind != wanted { passOver(kind?.found(insteadOf: wanted) ?? Failure.foreignCode(type: type)) }
        return kind == wanted
    }

    private mutating func add(_ envelope: Envelope) throws {
        guard envelope.kind == wanted else { return passOver(envelope.kind.found(insteadOf: wanted)) }
        itemCount += envelope.requests.count + envelope.responses.count + envelope.pairings.count
        try Limit.requests.check(itemCount)
        envelopes.append(envelope)
    }
}
