import Codecs
import Failures

/// Gathers envelopes of one kind from files and scanned lines, in any order, skipping repeats and unrelated frames.
package struct Collector {
    /// This many streams are followed at once. A stray frame must not shut out the real stream, nor many of them use up
    /// memory.
    private static let maxStreams: Int = 64

    private let wanted: Envelope.Kind
    package private(set) var envelopes: [Envelope] = []
    private var itemCount: Int = 0
    private var seen: Set<UR> = []
    private var seenCodes: Set<Bytes> = []
    private var finished: Set<Frame.Stream.Message> = []
    private var decoders: [Frame.Stream: FountainDecoder] = [:]
    /// This is why the first stray frame was skipped. It becomes the error if nothing better comes.
    package private(set) var firstStray: Failure?
    package private(set) var strayCount: Int = 0
    /// The count rises with each envelope, and with each frame that brings one nearer.
    package private(set) var progressCount: Int = 0

    package init(wanting kind: Envelope.Kind) { wanted = kind }

    package var hasSeenAnything: Bool { progressCount + strayCount > 0 }

    /// How far the most advanced unfinished stream is.
    package var progress: (have: Int, need: Int)? {
        decoders.values.max { $0.rank < $1.rank }.map { ($0.rank, $0.stream.fragmentCount) }
    }

    /// Adds a whole text file.
    package mutating func add(document bytes: Bytes) throws {
        switch try Document(bytes) {
        case .envelopes(let envelopes): for envelope in envelopes { try add(envelope) }
        case .frames(let frames): for frame in frames { try add(frame: frame) }
        }
    }

    /// Adds the content of a QR code, which may be any code that was in view.
    package mutating func add(code bytes: Bytes) throws {
        guard !UR.looksLike(bytes) else { return try add(frame: String(decoding: bytes, as: UTF8.self).trimmed) }
        // A video shows the same code many times over.
        guard seenCodes.insert(bytes).inserted else { return }
        do {
            try add(document: bytes)
        } catch let failure as Failure where failure.code != .limit {
            passOver(failure)
        }
    }

    /// Adds one line from a scanner, which may have misread it or caught another code.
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

    package mutating func finish() throws -> [Envelope] {
        if let (have, need) = progress {
            let incomplete = Failure(
                .incomplete, "the code is incomplete: \(have) of \(need) frames were read",
                next: "Scan on until the rest have passed, or give the whole file")
            // One frame of another message is a stray. More frames mean a message that the person meant to give us.
            guard have == 1, !envelopes.isEmpty else { throw incomplete }
            for _ in decoders { passOver(incomplete) }
        }
        guard envelopes.isEmpty else { return envelopes }
        throw firstStray
            ?? Failure(.malformed, "the input is empty", next: "Give the file that holds the \(wanted.rawValue)")
    }

    private mutating func add(_ part: Frame.Part) throws {
        let stream: Frame.Stream = part.stream
        guard isWanted(type: stream.type), !finished.contains(stream.message) else { return }
        if decoders[stream] == nil, decoders.count == Self.maxStreams,
            let weakest = decoders.values.min(by: { $0.rank < $1.rank })
        {
            decoders[weakest.stream] = nil
        }
        let decoder: FountainDecoder = decoders[stream] ?? FountainDecoder(for: stream)
        decoders[stream] = decoder
        let rankBefore: Int = decoder.rank
        let whole: UR? = try decoder.add(part)
        progressCount += decoder.rank - rankBefore
        if let whole { try add(whole) }
    }

    private mutating func add(_ ur: UR) throws {
        guard isWanted(type: ur.type), seen.insert(ur).inserted else { return }
        // The same message may also come in fragments of another size, as when its window is resized.
        let message = Frame.Stream.Message(size: ur.message.count, checksum: Zlib.crc32(ur.message))
        finished.insert(message)
        decoders = decoders.filter { $0.key.message != message }
        try add(Envelope(ur: ur))
    }

    private mutating func isWanted(type: String) -> Bool {
        let kind: Envelope.Kind? = Envelope.kind(ofURType: type)
        if kind != wanted { passOver(kind?.found(insteadOf: wanted) ?? Failure.foreignCode(type: type)) }
        return kind == wanted
    }

    private mutating func add(_ envelope: Envelope) throws {
        guard envelope.kind == wanted else { return passOver(envelope.kind.found(insteadOf: wanted)) }
        itemCount += max(1, envelope.requests.count + envelope.responses.count)
        try Limit.requests.check(itemCount)
        envelopes.append(envelope)
        progressCount += 1
    }
}

extension Frame.Stream {
    /// Identifies a message, whatever the size of its fragments.
    fileprivate struct Message: Hashable {
        let size: Int
        let checksum: UInt32
    }

    fileprivate var message: Message { Message(size: messageSize, checksum: checksum) }
}
